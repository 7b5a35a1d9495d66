#include "client/desktop/devices/speaker.hpp"

#include <windows.h>

// After windows.h, which it needs.
#include <mmsystem.h>

#include <algorithm>
#include <vector>

#include "client/view/synth.hpp"

namespace carom::desktop {

// Each cue has a wave output of its own, and Windows mixes them.
class Speaker::Voice {
public:
    explicit Voice(Cue cue) : samples_{view::samples_of(cue)}, playing_(samples_.size()) {
        constexpr WORD sample_bytes = sizeof(std::int16_t);
        const WAVEFORMATEX format{WAVE_FORMAT_PCM,     1,
                                  view::samples_per_s, view::samples_per_s * sample_bytes,
                                  sample_bytes,        8 * sample_bytes};
        if (waveOutOpen(&output_, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != MMSYSERR_NOERROR) output_ = nullptr;
        header_.lpData = reinterpret_cast<char*>(playing_.data());
        header_.dwBufferLength = static_cast<DWORD>(playing_.size() * sample_bytes);
        if (output_ != nullptr) waveOutPrepareHeader(output_, &header_, sizeof header_);
    }

    Voice(const Voice&) = delete;
    Voice& operator=(const Voice&) = delete;

    ~Voice() {
        if (output_ == nullptr) return;
        waveOutReset(output_);
        waveOutUnprepareHeader(output_, &header_, sizeof header_);
        waveOutClose(output_);
    }

    void play(float gain) {
        if (output_ == nullptr) return;
        waveOutReset(output_);
        std::ranges::transform(samples_, playing_.begin(),
                               [gain](float sample) { return static_cast<std::int16_t>(sample * gain); });
        waveOutWrite(output_, &header_, sizeof header_);
    }

private:
    std::vector<std::int16_t> samples_, playing_;
    HWAVEOUT output_ = nullptr;
    WAVEHDR header_{};
};

void Speaker::play(Cue cue, int volume) {
    if (volume == 0) return;
    if (!voices_.contains(cue)) voices_[cue] = std::make_shared<Voice>(cue);
    voices_[cue]->play(gain_of(volume));
}

}  // namespace carom::desktop
