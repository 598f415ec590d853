"""The words on the pages of a class."""

from cardgames.language import Text

NO_CLASS = Text("A class is started with: cardgames classroom --lan", "Класс запускают так: cardgames classroom --lan")
ONE_MOMENT = Text("One moment…", "Секунду…")
SLOW = Text("No answer yet: check the Wi-Fi. Nothing is lost.", "Ответа пока нет: проверьте Wi-Fi. Ничего не пропало.")
LOST = Text(
    "The connection is lost. This page will come back by itself, just as it was.",
    "Связь потеряна. Страница вернётся сама, и всё останется как было.",
)
TABLE = Text("Table {n}", "Стол {n}")
SEAT = Text("Seat {n}", "Место {n}")
BOT = Text("Bot {n}", "Бот {n}")
CODE = Text("Code", "Код")
QUESTION = Text("Which seat loses most often?", "Какое место проигрывает чаще всех?")
SEATS_EXPLAINED = Text(
    "Seat 0 gets the first card of the deal, and seat {last} is the dealer. Everybody changes seats after each game.",
    "Место 0 получает первую карту, а место {last} сдаёт. После каждой партии все пересаживаются.",
)
ANSWERED = Text("{n} of {of} have answered.", "Ответили: {n} из {of}.")

# A pupil's phone
YOU_ARE_IN = Text("You are in", "Вы в классе")
WAIT_FOR_GAME = Text("The teacher will choose a game.", "Сейчас учитель выберет игру.")
NEXT_DEAL = Text("You get a seat in the next deal.", "Вы сядете за стол со следующей раздачи.")
REMOVED = Text("The teacher has taken you off the list.", "Учитель убрал вас из списка.")
PAUSED = Text("Pause: look at the teacher", "Пауза: посмотрите на учителя")
CARDS_ARE_SAFE = Text("Your cards will wait for you.", "Ваши карты вас подождут.")
DEALING_SOON = Text("The next deal is on its way.", "Скоро новая раздача.")
LOOK_UP = Text("That was the last game for now.", "Пока это была последняя партия.")
STOOD_IN = Text("A bot is standing in for you.", "За вас пока играет бот.")
I_AM_BACK = Text("I am back", "Я здесь")
ALL_THE_SAME = Text("All the same", "Все одинаково")
ANSWER_IS_SECRET = Text(
    "Nobody sees the answers until the teacher shows them.", "Ответов никто не увидит, пока учитель их не покажет."
)
ANSWER_KEPT = Text(
    "Your answer is in. You can change it until the deal.", "Ответ принят. До раздачи его можно изменить."
)
YOU_SAID = Text("Your prediction: {answer}", "Ваш прогноз: {answer}")
HOW_TO_PLAY = Text("How to play: {game}", "Как играть: {game}")

# The projector and the chart
CARD_GAMES = Text("Card games", "Карточные игры")
PAUSE_TITLE = Text("Pause", "Пауза")
SCAN_OR_OPEN = Text("Scan the picture, or open", "Наведите камеру или откройте")
QR_CODE = Text("QR code for joining the class", "QR-код для входа в класс")
JOINED = Text("{n:pupil is|pupils are} in.", "В классе {n:ученик|ученика|учеников}.")
LOCKED = Text("The class is locked", "Вход в класс закрыт")
BACK_TO_CHART = Text("Back to the chart", "Вернуться к диаграмме")
CHART = Text("Share of games lost by each seat", "Доля партий, проигранных каждым местом")
CHART_NOTE = Text(
    "Bars: the share of games lost. Whiskers: 95 % intervals. Dashes: an equal share for every seat.",
    "Столбцы — доля проигранных партий, «усы» — 95-процентные интервалы, пунктир — равная для всех доля.",
)
CLASS_GAMES = Text("Our {n:game|games}", "У нас: {n:партия|партии|партий}")
SIMULATED = Text("{n:game|games} by random bots", "Случайные боты: {n:партия|партии|партий}")
SIMULATING = Text("The bots are playing ten thousand games…", "Боты играют десять тысяч партий…")
NO_SIMULATION = Text(
    "The simulation failed: the server's window says why.", "Симуляция не удалась: причина — в окне сервера."
)
EXACT = Text("Exact odds", "Точные шансы")
COUNTING = Text("Working out the exact odds…", "Считаем точные шансы…")
NO_ODDS = Text(
    "No exact odds here: the game depends on choices, or has too many positions.",
    "Точных шансов здесь нет: игра зависит от решений или в ней слишком много позиций.",
)
PREDICTED = Text("We predicted", "Наш прогноз")
VOTES = Text("{n:vote|votes}", "{n:голос|голоса|голосов}")
SAID_ALL_THE_SAME = Text("“All the same” got {n:vote|votes}.", "За «все одинаково» — {n:голос|голоса|голосов}.")

# The teacher's page
YOUR_CLASS = Text("Your class", "Ваш класс")
OPEN_PROJECTOR = Text("Open the projector page", "Открыть страницу для проектора")
PAUSE_ALL = Text("Pause all screens", "Пауза на всех экранах")
LOCK = Text("Lock the class", "Закрыть вход")
CHOOSE_GAME = Text("Choose a game", "Выберите игру")
NEW_ROUND = Text("Start a new round", "Начать новый раунд")
CUTS_SHORT = Text(
    "Games under way are cut short, and the chart starts afresh. The downloads keep every round.",
    "Начатые партии прервутся, а диаграмма начнётся заново. В файлах останутся все раунды.",
)
SEAT_THE_CLASS = Text("Seat the class", "Рассадить класс")
TWO_HALVES = Text("Two halves, two games", "Две половины, две игры")
HALF = Text("Half {letter}", "Половина {letter}")
ROUND = Text("Round {n}", "Раунд {n}")
STEP_PREDICT = Text("1. Predict", "1. Прогноз")
STEP_PLAY = Text("2. Play", "2. Игра")
STEP_REVEAL = Text("3. Reveal", "3. Разбор")
DEAL = Text("Deal", "Раздать")
STOP_DEALING = Text("Stop dealing", "Больше не раздавать")
DEALING = Text("A table that finishes is dealt again.", "Доигравший стол получает новую раздачу.")
NOT_DEALING = Text("No new game begins until you deal.", "Новые партии начнутся, когда вы раздадите.")
REVEALS = {
    "predictions": Text("Show the predictions", "Показать прогнозы"),
    "simulation": Text("Add 10,000 simulated games", "Добавить 10 000 партий ботов"),
    "odds": Text("Add the exact odds", "Добавить точные шансы"),
}
TABLES = Text("Tables", "Столы")
PROGRESS = {
    None: Text("Not dealt yet", "Раздачи ещё не было"),
    "playing": Text("Deal {deal}, move {move}", "Раздача {deal}, ход {move}"),
    "over": Text("Deal {deal} is over", "Раздача {deal} сыграна"),
    "unfinished": Text("Deal {deal} was cut short", "Раздача {deal} прервана"),
}
OFFLINE = Text("offline", "не в сети")
BOT_STANDS_IN = Text("a bot stands in", "играет бот")
STUCK = Text("Waiting for {name}: {n} s", "Стол ждёт: {name}, {n} с")
BOT_MOVES_NOW = Text("Let a bot move", "Пусть сходит бот")
PUPILS = Text("Pupils: {n}", "Ученики: {n}")
NOBODY_YET = Text(
    "Nobody has joined yet. The projector page shows them how.", "Пока никто не вошёл. Как войти, покажет проектор."
)
TAP_A_NAME = Text("Choose a name to change or remove it.", "Выберите имя, чтобы изменить или убрать его.")
NAME = Text("Name", "Имя")
RENAME = Text("Rename", "Переименовать")
REMOVE = Text("Remove from the class", "Убрать из класса")
RETURN_CODE = Text(
    "To take this seat on another device, the pupil types this in place of the class code:",
    "Чтобы занять это место с другого устройства, ученик вводит вместо кода класса:",
)
PATIENCE = Text("A bot stands in after", "Бот подменяет через")
SECONDS = Text("{n:second|seconds}", "{n:секунду|секунды|секунд}")
DATA = Text("The class's games", "Партии класса")
STEP_THROUGH = Text("Step through a finished game", "Разобрать сыгранную партию")
GAME_TO_SHOW = Text("Put on the projector", "Показать на проекторе")
FINISHED_GAME = Text(
    "Round {round}, table {table}, deal {deal}: {n:move|moves}",
    "Раунд {round}, стол {table}, раздача {deal}: {n:ход|хода|ходов}",
)
REAL_CARDS = Text("Add games played with real cards", "Добавить партии с настоящими картами")
TALLY_HELP = Text("Type how many games each seat lost.", "Введите, сколько партий проиграло каждое место.")
DRAWS = Text("Drawn games", "Ничьи")
ADD = Text("Add", "Добавить")
TALLY = Text("Losses by seat: {losses}; drawn: {draws}", "Проигрыши по местам: {losses}; ничьи: {draws}")
TAKE_BACK = Text("Take back", "Отменить")
DOWNLOAD_CSV = Text("Download the results (CSV)", "Скачать результаты (CSV)")
DOWNLOAD_GAMES = Text("Download the games (records)", "Скачать партии (записи)")
