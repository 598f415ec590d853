"""The pages of homework, the teacher's and the pupils'. They are plain forms, and need no kernel."""
