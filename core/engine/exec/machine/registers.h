// The registers of a wave. Most hold the same in all lanes, and get a row of lanes only when they need one.
#pragma once

#include "core/engine/exec/lanes.h"

namespace lanescope::exec::machine {

/// One dword of a register, or a whole temporary.
class Register {
public:
    explicit Register(Word word = 0) : word_(word) {}
    Register(const Register& other) : word_(other.word_) { *this = other; }
    Register& operator=(const Register& other);
    ~Register() {
        if (row_)
            releaseRow();
    }

    /// False for a scalar register only straight after selection, which copies vectors into some.
    bool isUniform() const { return state_ != State::ByLane; }
    Word in(int lane) const { return isUniform() ? word_ : row_[lane]; }
    void set(Word word) {
        word_ = word;
        state_ = State::Uniform;
    }
    const Word* lanes() {
        if (state_ == State::Uniform)
            spread();
        return row_;
    }
    Word* lanesToChange() {
        lanes();
        state_ = State::ByLane;
        return row_;
    }
    /// What they held is lost.
    Word* lanesToReplace() {
        if (!row_)
            spread();
        state_ = State::ByLane;
        return row_;
    }

private:
    enum class State : std::uint8_t { Uniform, UniformWithRow, ByLane };
    void spread();
    void releaseRow();

    Word word_;
    Word* row_ = nullptr;
    State state_ = State::Uniform;
};

} // namespace lanescope::exec::machine
