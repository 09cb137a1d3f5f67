#include "views/lessons/welcome_page.h"

#include "views/lessons/lesson.h"

#include <QFileInfo>

namespace lanescope {

QString welcomePage(const Offers& offers, const QString& folder, QStringList& targets) {
    targets.clear();
    const auto link = [&](const char* scheme, const QString& target, const QString& title) {
        targets << target;
        return QString("<a href='%1:%2'>").arg(scheme).arg(targets.size() - 1) + title.toHtmlEscaped() +
               "</a>";
    };
    const auto heading = [](const QString& title) {
        return "<p class=muted style='margin-top: 14px; font-size: 11px'><b>" +
               title.toUpper().toHtmlEscaped() + "</b></p>";
    };
    QString html =
        "<h2 style='margin: 0'>Lanescope</h2><p class=muted>See what LLVM's passes do to a GPU kernel, and "
        "what its lanes do in it.</p><p><b>" +
        link("open", {}, "Open a file…") +
        "</b><br><span class=muted>IR, MIR, OpenCL C, HIP, a log or a workspace. You can also drop or paste "
        "one.</span></p>" +
        (offers.resume()->isEnabled()
             ? "<p><b>" + link("resume", {}, "Continue where you left off") + "</b></p>"
             : "") +
        heading(folder == offers.course ? "A course in divergence" : QFileInfo(folder).fileName()) +
        "<table cellspacing=0 cellpadding=2>";
    for (int number = 1; const QString& path : lessonsIn(folder)) {
        const auto lesson = Lesson::read(path);
        html += QString("<tr><td align=right class=muted>%1&nbsp;</td><td>").arg(number++) +
                link("lesson", path,
                     lesson.index() == 0 ? std::get<Lesson>(lesson).title : QFileInfo(path).fileName()) +
                "</td></tr>";
    }
    html += "</table><p>" + link("folder", {}, "Open a folder of lessons…") +
            (folder == offers.course ? "" : "<br>" + link("folder", offers.course, "Back to the course")) +
            "</p>";
    if (const QStringList recent = offers.recentFiles().mid(0, 5); !recent.isEmpty()) {
        html += heading("Recent files");
        for (const QString& path : recent)
            html += "<p title='" + path.toHtmlEscaped().replace('\'', "&#39;") + "'>" +
                    link("open", path, QFileInfo(path).fileName()) + "</p>";
    }
    html += heading("Examples");
    for (const auto& [title, path] : offers.examples)
        html += "<p>" + link("open", path, title) + "</p>";
    return html;
}

} // namespace lanescope
