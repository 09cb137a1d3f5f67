// HTML that is being written. What goes in as text stays text.
#pragma once

#include <QString>

#include <string>

namespace lanescope {

struct Markup {
    void raw(std::string_view markup) { html.append(QByteArrayView(markup)); }
    void text(std::string_view plain) { raw(escaped(plain)); }
    /// `tag` may have attributes.
    void open(std::string_view tag) { raw('<' + std::string(tag) + '>'); }
    void close(std::string_view tag) { raw("</" + std::string(tag.substr(0, tag.find(' '))) + '>'); }
    void element(std::string_view tag, std::string_view plain) {
        open(tag);
        text(plain);
        close(tag);
    }
    void command(std::string_view line) {
        if (line.empty())
            return;
        open("div class=command");
        element("pre", line);
        close("div");
    }

    static std::string escaped(std::string_view plain) {
        return QString::fromUtf8(plain).toHtmlEscaped().toStdString();
    }
    static std::string attribute(const char* name, std::string_view value) {
        return ' ' + std::string(name) + "=\"" + escaped(value) + '"';
    }

    QByteArray html;
};

} // namespace lanescope
