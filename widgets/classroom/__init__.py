"""The pages of `cardgames classroom`: a pupil's, the teacher's and the projector's."""

from widgets.classroom.screen import ClassScreen

__all__ = ["ClassScreen"]
