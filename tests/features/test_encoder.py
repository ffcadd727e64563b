import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch

from ser_transfer.adapt import NoAdapter, NoScaling
from ser_transfer.classify import Ridge
from ser_transfer.core.errors import UserError
from ser_transfer.features import Concatenation, Encoder, encoder
from ser_transfer.model import Model
from ser_transfer.model.calibration import Calibration
from ser_transfer.model.folder import load_model, save_model
from ser_transfer.model.pipeline import Pipeline

transformers = pytest.importorskip("transformers")

WAVEFORM = {
    "hidden_size": 32,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "intermediate_size": 64,
    "conv_dim": [16] * 7,
    "num_conv_pos_embeddings": 16,
    "num_conv_pos_embedding_groups": 2,
}
STABLE = {"do_stable_layer_norm": True, "feat_extract_norm": "layer"}
MODELS = {
    "whisper": {
        "model_type": "whisper",
        "d_model": 32,
        "encoder_layers": 3,
        "encoder_attention_heads": 2,
        "encoder_ffn_dim": 64,
        "decoder_layers": 1,
        "decoder_attention_heads": 2,
        "decoder_ffn_dim": 8,
        "max_source_positions": 50,
        "init_std": 0.2,
    },
    "wav2vec2": {"model_type": "wav2vec2", **WAVEFORM},
    "stable": {"model_type": "wav2vec2", **WAVEFORM, **STABLE},
    "hubert": {"model_type": "hubert", **WAVEFORM},
    "wavlm": {"model_type": "wavlm", **WAVEFORM},
}


def sounds(*lengths):
    rng = np.random.default_rng(0)
    return [(0.1 * rng.standard_normal(n) * np.hanning(n)).astype(np.float32) for n in lengths]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    root = tmp_path_factory.mktemp("models")
    for name, settings in MODELS.items():
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(**settings)
        transformers.AutoModel.from_config(config).save_pretrained(root / name)
        if name == "whisper":
            transformers.WhisperFeatureExtractor(chunk_length=1).save_pretrained(root / name)
        else:
            transformers.Wav2Vec2FeatureExtractor().save_pretrained(root / name)
    return root


@pytest.fixture
def copy(models, tmp_path):
    return shutil.copytree(models / "hubert", tmp_path / "copy")


@pytest.fixture
def float32(monkeypatch):
    monkeypatch.setattr("ser_transfer.features.encoder.product_dtype", lambda device: torch.float32)
    monkeypatch.setattr(encoder, "_shared_network", encoder._shared_network.__wrapped__)


def reference(folder, signal, layers, standardise=True):
    model = transformers.AutoModel.from_pretrained(folder)
    front_end = transformers.AutoFeatureExtractor.from_pretrained(folder)
    inputs = front_end(signal, sampling_rate=16_000, return_tensors="pt")
    network = model.encoder if model.config.model_type == "whisper" else model
    with torch.no_grad():
        states = network(**inputs, output_hidden_states=True).hidden_states
    frames = np.stack([states[layer][0] for layer in layers])
    if standardise:
        centred = frames - frames.mean(axis=2, keepdims=True)
        frames = centred / np.sqrt(centred.var(axis=2, keepdims=True) + 1e-5)
    return frames.mean(axis=1).ravel()


@pytest.mark.parametrize(("layers", "standardise"), [([0], False), ([1, 2], False), ([0, 3], True)])
@pytest.mark.parametrize("name", MODELS)
def test_states_are_those_of_transformers(models, float32, name, layers, standardise):
    (signal,) = sounds(16_000)
    extractor = Encoder(model=str(models / name), layers=layers, standardise=standardise)
    X = extractor.transform([signal])
    assert X.shape == (1, len(extractor.names))
    np.testing.assert_allclose(
        X[0], reference(models / name, signal, layers, standardise), atol=1e-4
    )


@pytest.mark.parametrize("name", MODELS)
def test_batch_mates_change_nothing(models, name):
    signals = sounds(400, 9_001, 40_000, 777, 16_000)
    extractor = Encoder(model=str(models / name), device="cpu")
    alone = np.vstack([extractor.transform([signal]) for signal in signals])
    assert np.isfinite(alone).all()
    np.testing.assert_array_equal(extractor.transform(signals), alone)


def test_windows_in_one_batch_attend_to_themselves_only(models, float32, monkeypatch):
    signals = sounds(400, 9_001, 40_000, 777)
    extractor = Encoder(model=str(models / "whisper"), device="cpu")
    alone = extractor.transform(signals)
    monkeypatch.setitem(encoder.BATCH_SAMPLES, "cpu", 30_000)
    np.testing.assert_allclose(extractor.transform(signals), alone, atol=1e-5)


def test_long_audio_is_the_mean_of_its_windows(models):
    extractor = Encoder(model=str(models / "whisper"))
    windows = sounds(14_000, 14_000, 14_000)
    whole = extractor.transform([np.concatenate(windows)])[0]
    np.testing.assert_allclose(whole, extractor.transform(windows).mean(axis=0), atol=1e-4)


@pytest.mark.parametrize("name", ["openai/whisper-tiny", "facebook/wav2vec2-base-960h"])
def test_published_models(name):
    extractor = Encoder(model=name, layers=[1, 3], device="cpu")
    try:
        folder = extractor._files.folder
    except UserError as error:
        pytest.skip(f"needs the Hugging Face hub: {error}")
    signals = sounds(480_000 if "whisper" in name else 8_000, 400, 5_000)
    X, expected = extractor.transform(signals), reference(folder, signals[0], [1, 3])
    assert np.linalg.norm(X[0] - expected) < 0.03 * np.linalg.norm(expected)
    np.testing.assert_array_equal(X[1:], [extractor.transform([x])[0] for x in signals[1:]])

    offline = (
        "import socket, sys; socket.socket.connect = socket.getaddrinfo = None\n"
        "from ser_transfer.features import Encoder\n"
        f"print(Encoder(model={name!r}, layers=[1, 3], device='cpu').fingerprint())\n"
        "assert 'transformers' not in sys.modules"
    )
    printed = subprocess.check_output([sys.executable, "-c", offline], text=True)
    assert printed.strip() == extractor.fingerprint()


def test_fingerprint_follows_the_weights_and_layers_but_not_the_path(models, copy):
    original = Encoder(model=str(models / "hubert"))
    assert original.clone(model=str(copy)).fingerprint() == original.fingerprint()
    assert original.clone(layers=[0]).fingerprint() != original.fingerprint()
    weights = copy / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + b"abcd")
    assert original.clone(model=str(copy)).fingerprint() != original.fingerprint()


def test_a_stored_model_finds_its_own_weights_and_no_others(copy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    extractor, stored = Concatenation(parts=[Encoder(model="copy")]), tmp_path / "model"
    expected = extractor.transform(sounds(900))
    pipeline = Pipeline(normalize=NoScaling(), adapter=NoAdapter(), classifier=Ridge())
    save_model(Model(extractor=extractor, pipeline=pipeline, calibration=Calibration()), stored)
    monkeypatch.chdir(stored)
    np.testing.assert_array_equal(load_model(stored).extractor.transform(sounds(900)), expected)

    moved = copy.rename(tmp_path / "moved")
    with pytest.raises(UserError, match=r"does not exist.*model/copy"):
        load_model(stored)
    weights = moved.rename(stored / "copy") / "model.safetensors"
    np.testing.assert_array_equal(load_model(stored).extractor.transform(sounds(900)), expected)
    weights.write_bytes(weights.read_bytes()[:-4] + b"abcd")
    with pytest.raises(UserError, match="other weights"):
        load_model(stored)


def test_older_checkpoints_load_as_tensors_only(models, copy):
    state = transformers.AutoModel.from_pretrained(models / "hubert").state_dict()
    (copy / "model.safetensors").unlink()
    torch.save(state, copy / "pytorch_model.bin")
    expected = Encoder(model=str(models / "hubert")).transform(sounds(900))
    np.testing.assert_array_equal(Encoder(model=str(copy)).transform(sounds(900)), expected)
    torch.save({**state, "extra": UserError("no tensor")}, copy / "pytorch_model.bin")
    with pytest.raises(UserError, match="cannot be loaded"):
        Encoder(model=str(copy)).transform(sounds(900))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"model_type": "bert"}, "of type bert"), ({"num_hidden_layers": 4}, "lacks weights")],
)
def test_wrong_models_are_refused(copy, change, message):
    config = copy / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(UserError, match=message):
        Encoder(model=str(copy)).transform(sounds(900))


def test_whisper_needs_only_its_encoders_weights(models, float32, tmp_path, monkeypatch):
    expected = Encoder(model=str(models / "whisper")).transform(sounds(900))
    classifier = transformers.WhisperForAudioClassification.from_pretrained(models / "whisper")
    classifier.save_pretrained(tmp_path, max_shard_size="40KB")
    (tmp_path / "processor_config.json").write_text("{}")
    monkeypatch.setitem(sys.modules, "transformers", None)
    np.testing.assert_array_equal(Encoder(model=str(tmp_path)).transform(sounds(900)), expected)
    max(tmp_path.glob("model-*")).unlink()
    with pytest.raises(UserError, match="all its shards"):
        Encoder(model=str(tmp_path)).fingerprint()


def test_mistakes_name_their_fix(copy, tmp_path, monkeypatch):
    with pytest.raises(UserError, match="layers 0 to 3"):
        Encoder(model=str(copy), layers=[4]).fingerprint()
    with pytest.raises(UserError, match="incomplete"):
        Encoder(model=str(tmp_path)).fingerprint()

    def unreachable(*args, **kwargs):
        raise ConnectionError("no route")

    monkeypatch.setattr("huggingface_hub.snapshot_download", unreachable)
    with pytest.raises(UserError, match=r"some/model.*features.model=FOLDER"):
        Encoder(model="some/model").fingerprint()
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(UserError, match=r'pip install "ser_transfer\[encoders\]"'):
        Encoder(model=str(copy)).transform(sounds(900))


def test_concatenation_keeps_order_and_distinct_names(models):
    parts = [Encoder(model=str(models / name)) for name in ("wav2vec2", "stable")]
    both, signals = Concatenation(parts=parts), sounds(900, 2_000)
    X = both.transform(signals)
    np.testing.assert_array_equal(X, np.hstack([part.transform(signals) for part in parts]))
    assert len(set(both.names)) == X.shape[1]
    assert both.min_samples == 400
    assert both.fingerprint() != Concatenation(parts=parts[::-1]).fingerprint()


@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("name", MODELS)
def test_the_gpu_agrees_with_the_cpu(models, float32, name):
    signals = sounds(400, 9_001, 40_000)
    extractors = (Encoder(model=str(models / name), device=device) for device in ("cpu", "cuda"))
    np.testing.assert_allclose(*(each.transform(signals) for each in extractors), atol=0.02)
