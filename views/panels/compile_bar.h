// The toolbar's controls for how the file is compiled. Changing one records it again.
#pragma once

#include "core/client/session/session.h"

#include <QCheckBox>
#include <QComboBox>

namespace lanescope {

class CompileBar : public QWidget {
    Q_OBJECT

public:
    explicit CompileBar(Session& session);

Q_SIGNALS:
    /// The user is done with a control that holds on to the arrow keys.
    void finished();

private:
    void refresh();
    template <typename Edit>
    void change(const Edit& edit);

    Session& session_;
    QComboBox* processor_;
    QComboBox* level_;
    QComboBox* pipeline_;
    QCheckBox* globalIsel_;
    QCheckBox* skipUniform_;
    bool targetShown_ = false;
};

} // namespace lanescope
