// What LLVM wrote to standard error.
#pragma once

#include "core/client/session/session.h"

#include <QPlainTextEdit>

namespace lanescope {

class LogView : public QPlainTextEdit {
public:
    explicit LogView(const Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const Session& session_;
    qsizetype logged_ = 0;
};

} // namespace lanescope
