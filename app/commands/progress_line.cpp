#include "app/commands/progress_line.h"

#include <iostream>
#include <unistd.h>
#include <utility>

namespace lanescope {

void ProgressLine::show(const std::string& text) {
    constexpr int logMilliseconds = 2000;
    clear();
    if (isatty(STDERR_FILENO) != 0) {
        std::cerr << text;
        isShown_ = true;
    } else if (sinceLogged_.hasExpired(logMilliseconds) && logged_ != text) {
        logged_ = text;
        std::cerr << text << '\n';
        sinceLogged_.start();
    }
}

void ProgressLine::clear() {
    if (isShown_) {
        isShown_ = false;
        std::cerr << "\r\x1b[K";
    }
}

} // namespace lanescope
