"""The 384 features of the INTERSPEECH 2009 Emotion Challenge (Deng, Table 4.5)."""

from collections.abc import Sequence

import numpy as np
import torch
from more_itertools import constrained_batches
from torch import Tensor

from ser_transfer.core.device import resolve_device
from ser_transfer.dsp import pitch
from ser_transfer.dsp.cepstra import cepstral_basis, power_spectrum, to_lags
from ser_transfer.dsp.filterbanks import mel, triangular_bank
from ser_transfer.dsp.frames import Tape, emphasised_frames, zero_crossing_rate
from ser_transfer.features import functionals
from ser_transfer.features.base import Extractor

RATE = Extractor.rate
FRAME, HOP, FFT_SIZE = 400, 160, 512
EMPHASIS = 0.97
BANDS, COEFFICIENTS, LIFTER = 26, 12, 22
SHORTEST_PERIOD = RATE // 500
VOICED = 0.55
# Samples are worked on as whole 16-bit steps. Energy and pitch count 32,767 of them as 1.
STEPS, UNIT = 32_768, 32_767

CONTOURS = (
    "pcm_RMSenergy_sma{}",
    *(f"pcm_fftMag_mfcc_sma{{}}[{order}]" for order in range(1, COEFFICIENTS + 1)),
    *("pcm_zcr_sma{}", "voiceProb_sma{}", "F0_sma{}"),
)

# A block's arrays fit a core's cache, or are large enough to keep a GPU busy.
FRAMES_PER_THREAD, FRAMES_ON_CPU, FRAMES_ON_GPU = 1024, 4096, 32_768
# Contours are held for this many samples at a time, so memory does not grow with the corpus.
TAPE_SAMPLES = 3600 * RATE


class IS09(Extractor):
    """Computes the 384 features of the INTERSPEECH 2009 Emotion Challenge.

    Sixteen contours (energy, twelve MFCCs, zero-crossing rate, voicing and pitch) and their deltas
    are each summarised by twelve functionals. The names and order are those of the opensmile
    package. A signal needs 25 ms at 16 kHz. The only setting is `device`, from `Stage`.

    References
    ----------
    Schuller, Steidl and Batliner (2009); Deng (2016), Table 4.5.

    Examples
    --------
    >>> is09 = IS09()
    >>> is09.transform([np.sin(np.arange(4000) / 10) / 2]).shape, is09.names[0]
    ((1, 384), 'pcm_RMSenergy_sma_max')
    """

    min_samples = FRAME

    @property
    def names(self) -> list[str]:
        contours = [contour.format(kind) for kind in ("", "_de") for contour in CONTOURS]
        return [f"{contour}_{name}" for contour in contours for name in functionals.NAMES]

    @property
    def runs_in_workers(self) -> bool:
        return resolve_device(self.device).type == "cpu"

    @torch.inference_mode()
    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        analyser = Analyser(resolve_device(self.device))
        rows = [np.empty((0, len(self.names)), np.float32)]
        for members in constrained_batches(self._checked(signals), TAPE_SAMPLES, strict=False):
            tape = Tape(members, FRAME, HOP)
            contours = analyser.contours(tape)
            summary = functionals.summarise(contours, tape.firsts, tape.counts, 8 * analyser.block)
            rows.append(summary.flatten(1).cpu().numpy())
        return np.concatenate(rows)


class Analyser:
    """Computes the contours before smoothing, a block of frames at a time.

    Every block has the same shape, so the libraries choose the same kernels for it, and a frame's
    values do not depend on the frames around it.
    """

    def __init__(self, device: torch.device) -> None:
        on_cpu = min(FRAMES_PER_THREAD * torch.get_num_threads(), FRAMES_ON_CPU)
        self.device, self.block = device, on_cpu if device.type == "cpu" else FRAMES_ON_GPU
        window = np.pad(np.hamming(FRAME), (0, FFT_SIZE - FRAME))
        bank = triangular_bank(mel(np.fft.rfftfreq(FFT_SIZE, 1 / RATE)), BANDS)
        basis = cepstral_basis(BANDS, COEFFICIENTS, LIFTER)
        self.window, self.bank, self.basis = (
            torch.tensor(array, dtype=torch.float32, device=device)
            for array in (window, bank, basis)
        )

    def contours(self, tape: Tape) -> Tensor:
        """Return the tape's contours in the order of `CONTOURS`, of shape (16, frames)."""
        starts = range(0, tape.frames, self.block)
        contours = self.window.new_empty(len(CONTOURS), len(starts) * self.block)
        for start in starts:
            samples = torch.from_numpy(tape.read(start, (self.block - 1) * HOP + FFT_SIZE))
            contours[:, start : start + self.block] = self._measure(samples.to(self.device))
        contours[-1] = _tracked(contours[-1], tape)
        return contours

    def _measure(self, samples: Tensor) -> Tensor:
        steps = samples.div(1 / STEPS, rounding_mode="trunc")  # Several times as fast as trunc().
        power = power_spectrum(emphasised_frames(steps, self.window, HOP, EMPHASIS))
        mfcc = self.basis @ (self.bank @ power.sqrt().T).clamp_min_(1).log_()
        crossings = zero_crossing_rate(steps, FRAME, HOP)

        autocorrelation = to_lags(power)
        energy = (autocorrelation[:, 0] / (FFT_SIZE * FRAME)).sqrt() / UNIT
        voicing = pitch.voicing(autocorrelation, SHORTEST_PERIOD - 1)
        return torch.vstack([energy, mfcc, crossings, voicing, self._f0(power, voicing >= VOICED)])

    def _f0(self, power: Tensor, is_voiced: Tensor) -> Tensor:
        """Return each frame's pitch in hertz, or 0. Most are unvoiced, and need no cepstrum."""
        rows = is_voiced.nonzero()[:, 0]
        # Filled up with frame 0 to one of a few sizes, because cuFFT plans each size anew.
        step = self.block // 32
        rows = torch.nn.functional.pad(rows, (0, step - len(rows) % step))
        cepstrum = to_lags(power.index_select(0, rows).mul_(UNIT**-2).log1p_())
        seconds = pitch.cepstral_period(cepstrum, SHORTEST_PERIOD) * (1 / RATE)
        return power.new_zeros(len(power)).index_put_([rows], seconds.reciprocal()) * is_voiced


def _tracked(f0: Tensor, tape: Tape) -> Tensor:
    """Return the pitch contours of a tape, from each frame's own estimate."""
    estimates = f0.cpu().numpy()
    voiced = np.flatnonzero(estimates)
    voiced = voiced[tape.owners(voiced) >= 0]
    steady = np.zeros_like(estimates)
    steady[voiced] = pitch.without_jumps(estimates[voiced], tape.owners(voiced))
    return pitch.smoothed(torch.from_numpy(steady).to(f0.device))
