from .conditioning import Conditioning as Conditioning
from .decoders import AudioError as AudioError
from .loading import AudioInfo as AudioInfo
from .loading import audio_info as audio_info
from .loading import load_audio as load_audio
from .loading import unusable as unusable
