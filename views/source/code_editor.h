// A text editor with line numbers, colours, and marks on lines.
#pragma once

#include "views/paint/theme.h"
#include "views/source/line_heat.h"

#include <QPlainTextEdit>

#include <map>

namespace lanescope {

struct Diagnostic {
    QString path;
    int line = 0; ///< From 1, like `column`.
    int column = 0;
    bool isError = true;
    QString message;

    bool operator==(const Diagnostic&) const = default;
};

class CodeEditor : public QPlainTextEdit {
public:
    CodeEditor();

    void setText(QTextDocument& text);
    void setLook(const Theme& theme, bool isC);
    void setDiagnostics(const std::vector<Diagnostic>& diagnostics);
    /// Those of the selected block.
    void setLitLines(std::vector<int> lines);
    const std::vector<int>& litLines() const { return litLines_; }
    /// The gutter has room for it only while there is any.
    void setHeat(std::map<int, LineHeat> lines);
    const std::map<int, LineHeat>& heat() const { return heat_; }
    /// Those that the playing wave is at.
    void setWaveLines(std::vector<int> lines);
    const std::vector<int>& waveLines() const { return waveLines_; }
    void goTo(int line, int column);
    /// Of the lines that the selection touches.
    void toggleComment();
    /// Scrolls, and leaves the cursor where it is.
    void reveal(int line);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    template <typename Visit>
    void forVisibleLines(const Visit& visit);
    void colourVisibleLines();
    bool startsInComment(const QTextBlock& block);
    void showMarks();
    void placeGutter();
    void paintGutter();
    void paintHeat(QPainter& painter, const QRectF& row, const LineHeat& heat) const;

    QWidget* gutter_;
    const Theme* theme_ = &Theme::light();
    bool isC_ = false;
    std::vector<bool>
        startsInComment_; ///< Of the first lines, as far as they were needed since they changed.
    std::map<int, Diagnostic> diagnostics_;
    std::vector<int> litLines_;
    std::vector<int> waveLines_;
    std::map<int, LineHeat> heat_;
};

} // namespace lanescope
