// The grid that a wave is part of, and the choice of that wave.
#pragma once

#include "core/model/wave.h"

#include <QLineEdit>
#include <QSpinBox>

#include <functional>

namespace lanescope {

class LaunchFields : public QWidget {
public:
    explicit LaunchFields(const std::function<void()>& onEdit);

    /// An empty field shows what `run`, if there is one, took for it.
    void showInput(const WaveInput& input, const WaveRun* run);
    /// Sets the launch of `input`, which is to replace `current`, or says what is wrong with a field.
    QString read(const WaveInput& current, WaveInput& input);

private:
    QSpinBox* wave_;
    QLineEdit* workgroup_;
    QLineEdit* groups_;
    QLineEdit* onlyGroup_;
    QLineEdit* dynamicLds_;
};

} // namespace lanescope
