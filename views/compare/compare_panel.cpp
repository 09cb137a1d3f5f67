#include "views/compare/compare_panel.h"

#include "core/model/wave_wording.h"
#include "views/compare/order_view.h"
#include "views/controls/named.h"
#include "views/controls/panel_focus.h"
#include "views/controls/rich_text.h"
#include "views/paint/painter_canvas.h"

#include <QHBoxLayout>

namespace lanescope {
namespace {

constexpr std::size_t maxGroups = 6;
constexpr QSize stripSize(192, 7);

QString describeGroups(const char* lead, const std::vector<LaneMask>& groups, QTextDocument& page,
                       const Theme& theme, double pixelRatio) {
    QString html = "<p class=muted>" + escaped(lead + lanescope::describeGroups(groups)) + "</p>";
    for (const LaneMask lanes : std::span(groups).first(std::min(groups.size(), maxGroups))) {
        QImage strip(stripSize * pixelRatio, QImage::Format_RGB32);
        strip.setDevicePixelRatio(pixelRatio);
        QPainter painter(&strip);
        PainterCanvas canvas(painter);
        paintLaneStrip(canvas, theme, QRectF({}, stripSize), lanes, maxLanes, none);
        painter.end();
        const QString name = "lanes:" + QString::number(lanes);
        page.addResource(QTextDocument::ImageResource, name, strip);
        html += QString("<p style='margin: 0 0 2px 0; font-size: 6px'><img src='%1' width=%2 height=%3></p>")
                    .arg(name)
                    .arg(stripSize.width())
                    .arg(stripSize.height());
    }
    return html;
}

QString tableOf(const Sides<Metrics>& metrics, const Theme& theme) {
    // The panes' headers count the step on screen, and these do not.
    static const QMap<QString, QString> headings{{"blocks", "After the last pass on the IR"},
                                                 {"instructions", "In the end"}};
    QString html = "<table width=100% cellpadding=1 cellspacing=0>";
    for (std::size_t metric = 0; metric < metricCount; ++metric) {
        if (const QString heading = headings.value(allMetrics()[metric].key); !heading.isEmpty())
            html += QString("<tr><td colspan=2 style='color: %1; font-size: 11px'>%2</td></tr>")
                        .arg(theme.muted.name(), heading);
        const double loss = lossIn(metrics.before, metrics.after, metric);
        html += QString("<tr><td title='%1'><nobr>%2</nobr></td><td align=right style='color: "
                        "%3'><nobr>%4</nobr></td></tr>")
                    .arg(allMetrics()[metric].meaning, allMetrics()[metric].name, theme.ofLoss(loss).name(),
                         escaped(describeChange(metrics.before, metrics.after, metric)));
    }
    return html + "</table>";
}

} // namespace

ComparePanel::ComparePanel(Workspace& workspace)
    : workspace_(workspace), differences_(named(new QTextBrowser, "differences", "Differences", "")),
      metrics_(named(new QTextBrowser, "metrics", "Metrics, from the baseline to the patched side", "")) {
    QSplitter* splitter = splitter_;
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
    splitter->addWidget(new OrderView(workspace));
    for (QTextBrowser* page : {differences_, metrics_}) {
        page->setOpenLinks(false);
        page->setFocusPolicy(Qt::TabFocus);
        page->document()->setDocumentMargin(8);
        splitter->addWidget(page);
    }
    metrics_->setMinimumWidth(fontMetrics().horizontalAdvance("Lane utilisation 100% → 100%") + 24);
    focusFirstIn(*this, splitter->widget(0));
    setLayout(new QHBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(splitter);
    connect(differences_, &QTextBrowser::anchorClicked, this, &ComparePanel::follow);
    connect(&workspace.comparing, &Comparing::changed, this, &ComparePanel::refresh);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &ComparePanel::refresh);
    refresh();
}

void ComparePanel::resizeEvent(QResizeEvent*) {
    const Qt::Orientation fitting = width() > 1.5 * height() ? Qt::Horizontal : Qt::Vertical;
    if (std::exchange(isArranged_, true) && splitter_->orientation() == fitting)
        return;
    splitter_->setOrientation(fitting);
    // The verdict comes first in a column.
    splitter_->insertWidget(fitting == Qt::Horizontal ? 1 : 0, differences_);
    splitter_->setSizes(fitting == Qt::Horizontal ? QList{320, 420, 200} : QList{290, 310, 400});
}

void ComparePanel::refresh() {
    const Comparing& comparing = workspace_.comparing;
    const Theme& theme = workspace_.options.theme();
    const ComparedFunction* function = comparing.function();
    QTextDocument& page = *differences_->document();
    page.clear();
    page.setDefaultStyleSheet(richTextStyle(theme));
    metrics_->setHtml(function ? tableOf(function->metrics, theme) : "");
    const QString stop = "<p><a href='stop:'>Stop comparing</a></p>";
    if (!function || comparing.isRunning())
        return differences_->setHtml(
            comparing.isOn() ? "<p class=muted>Compiling and checking both sides…</p>" + stop : "");

    QString html = "<p><b>" + sentence(function->summary()) + "</b>" +
                   (function->landing() == none ? "" : " <a href='first:'>Go there</a>") + "</p>";
    for (int index = 0; index < function->findings.size(); ++index) {
        const auto& [finding, side, step] = function->findings[index];
        html += QString("<p><a href='finding:%1'><b>%2 · %3 · %4</b></a><br>%5</p>")
                    .arg(index)
                    .arg(side == Side::Before ? "Baseline" : "Patched", escaped(finding.pass),
                         escaped(nameOf(finding.kind)), escaped(describe(finding)));
        if (const auto* set = std::get_if<symptom::LaneSet>(&finding.symptom))
            html += describeGroups("It ran ", set->groupsBefore, page, theme, devicePixelRatioF()) +
                    describeGroups("It now runs ", set->groupsAfter, page, theme, devicePixelRatioF());
    }
    for (const std::string& remark : function->remarks())
        html += "<p>" + escaped(remark) + "</p>";
    differences_->setHtml(html + stop);
}

void ComparePanel::follow(const QUrl& link) {
    Comparing& comparing = workspace_.comparing;
    const ComparedFunction* function = comparing.function();
    if (link.scheme() == "stop" || !function)
        return comparing.stop();
    if (link.scheme() == "first")
        return workspace_.cursor.goTo(comparing.selectorOf(function->landing()));
    const auto& own = function->findings[link.path().toInt()];
    Finding finding = own.finding;
    finding.step = comparing.selectorOf(own.step);
    finding.function = function->names.after;
    workspace_.checking.show(finding.function, finding);
}

} // namespace lanescope
