#include "views/lessons/markdown_style.h"

#include "views/paint/painter_canvas.h"

#include <QFontInfo>
#include <QTextBlock>
#include <QTextCursor>

namespace lanescope {

void dress(QTextDocument& page, const Theme& theme) {
    const double codeSize = 0.92 * QFontInfo(page.defaultFont()).pixelSize(); // it is the wider type
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat shape = block.blockFormat();
        const bool isCode = shape.hasProperty(QTextFormat::BlockCodeFence);
        const int margin = block.textList() ? 2 : 7;
        shape.setTopMargin(isCode ? 0 : margin);
        shape.setBottomMargin(isCode ? 0 : margin);
        shape.setLineHeight(isCode ? 100 : 112, QTextBlockFormat::ProportionalHeight);
        shape.setNonBreakableLines(false);
        if (isCode || shape.hasProperty(QTextFormat::BlockQuoteLevel)) {
            shape.setBackground(isCode ? theme.window : wash(theme.panel, theme.accent, 0.1));
            shape.setLeftMargin(0);
            shape.setRightMargin(0);
        }
        QTextCursor(block).setBlockFormat(shape);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat look;
            if (range.format.isAnchor())
                look.setForeground(theme.accent);
            if (isCode || range.format.fontFixedPitch())
                look.setFont(codeFont(codeSize), QTextCharFormat::FontPropertiesSpecifiedOnly);
            if (QStringView(block.text()).sliced(range.start).startsWith(u'✓'))
                look.setForeground(theme.added);
            QTextCursor words(block);
            words.setPosition(block.position() + range.start);
            words.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
            words.mergeCharFormat(look);
        }
    }
}

} // namespace lanescope
