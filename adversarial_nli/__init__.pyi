from .api import augment as augment
from .api import score as score
from .api import train as train
from .dataset.load import load as load
from .evaluation.results import ConfigResult as ConfigResult
from .evaluation.results import Figures as Figures
from .evaluation.results import Results as Results
from .language.edits import Negate as Negate
from .language.edits import Rename as Rename
from .language.edits import Replace as Replace
from .language.edits import Swap as Swap
from .language.passage import Context as Context
from .language.sentence import Sentence as Sentence
from .models.checker import Checker as Checker
from .models.checker import Predictions as Predictions
from .schema import Label as Label
from .schema import Pair as Pair
from .schema import Skip as Skip
from .teaching.job import Taught as Taught
from .teaching.job import teach as teach
from .transforms.kind import Kind as Kind
from .transforms.protocol import Transform as Transform
from .userdata.options import ReadOptions as ReadOptions

__version__: str
