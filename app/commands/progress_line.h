// Progress on standard error: one line that rewrites itself on a terminal, and a line now and then in a log.
#pragma once

#include <QElapsedTimer>

#include <string>

namespace lanescope {

class ProgressLine {
public:
    ProgressLine() { sinceLogged_.start(); }
    ~ProgressLine() { clear(); }

    void show(const std::string& text);
    /// Call before printing anything else.
    void clear();

private:
    QElapsedTimer sinceLogged_;
    std::string logged_;
    bool isShown_ = false;
};

} // namespace lanescope
