"""Keep a Python that runs a pupil's code away from other files, programs and the network.

Make an `access.Access`. Give it to `landlock.restrict` before any thread starts, and to `audit_hook.install` before
the pupil's code runs. Neither can be undone.
"""
