// Play, step and scrub, and the inputs of the wave.
#pragma once

#include "views/lanes/launch_fields.h"
#include "views/state/workspace.h"

#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace lanescope {

class WaveControls : public QWidget {
public:
    explicit WaveControls(Workspace& workspace);

private:
    void showMoment();
    void showInput();
    void applyInput();
    void say(const QString& text, bool isError);

    Workspace& workspace_;
    QToolButton* play_;
    QSlider* slider_;
    QSpinBox* lane_;
    QSpinBox* seed_;
    QLineEdit* lanes_;
    QLineEdit* arguments_;
    LaunchFields* launch_;
    QLabel* message_;
};

} // namespace lanescope
