"""The addresses of homework."""

from cardgames.class_server.homework import judging, looking_back, one, own, setting

_ONE = r"homework/([0-9]{1,9})"
ROUTES: list[tuple[str, type]] = [
    ("teacher/homework", looking_back.Term),
    (r"teacher/marks\.(csv|xlsx)", looking_back.Export),
    (r"teacher/pupils(?:/([0-9]{1,9}))?", looking_back.Reports),
    (rf"teacher/(?:homework/new|{_ONE}/edit)", setting.Setting),
    (f"teacher/{_ONE}", one.OneHomework),
    (f"teacher/{_ONE}/files", one.Drop),
    (
        rf"teacher/{_ONE}/((?:sheets|key|feedback|moodle)\.zip|mistakes|paper-[0-9]+|attempt-[0-9]+\.[A-Za-z0-9]+)",
        one.Downloads,
    ),
    (rf"teacher/{_ONE}/(pupil|exercise)/([0-9.]{{1,9}})", judging.Judging),
    ("homework", own.MyHomework),
    (_ONE, own.Answering),
    (f"{_ONE}/sheet", own.MySheet),
    (f"{_ONE}/feedback", own.MyFeedback),
    (r"homework/chapter/([0-9]{1,3})", own.FromTheBook),
]
