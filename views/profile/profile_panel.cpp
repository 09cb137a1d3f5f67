#include "views/profile/profile_panel.h"

#include "core/client/session/qt_text.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/controls/named.h"
#include "views/controls/panel_focus.h"
#include "views/controls/rich_text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QSplitter>

#include <format>

namespace lanescope {
namespace {

QString htmlOf(const std::vector<CostNote>& notes, bool linksLines) {
    QString html;
    for (const CostNote& note : notes) {
        QString place = escaped(note.place);
        if (linksLines && note.line != 0)
            place = QString("<a href='line:%1'>%2</a>").arg(note.line).arg(place);
        QStringList parts{note.place.empty() ? "" : place + " &nbsp;<code>" + escaped(note.code) + "</code>",
                          escaped(note.text)};
        parts.removeAll("");
        html += QString("<p style='margin: 2px 0 2px %1px'>%2</p>")
                    .arg(note.isLink ? "14" : "0", parts.join("<br>"));
    }
    return html;
}

QString tableOf(const std::vector<CostChange>& changes, const Theme& theme) {
    QString html = "<table cellspacing=0 cellpadding=2><tr class=muted><td></td><td "
                   "align=right>Baseline</td><td align=right>&nbsp; Patched</td></tr>";
    for (const auto& [name, figures, change, loss] : changes)
        html += QString("<tr><td>%1 &nbsp;</td><td align=right>%2</td><td align=right>%3</td><td align=right "
                        "style='color: %4'>&nbsp; %5</td></tr>")
                    .arg(escaped(name), escaped(figures.before), escaped(figures.after),
                         theme.ofLoss(loss).name(), escaped(change));
    return html + "</table>";
}

} // namespace

ProfilePanel::ProfilePanel(Workspace& workspace, const std::function<void(int)>& showLine)
    : workspace_(workspace), topics_(named(new QTabBar, "costTopics", "What to count by", "")),
      summary_(named(new QLabel, "profileSummary", "Totals", "")),
      tables_{new CostView(workspace, Side::Before), new CostView(workspace, Side::After)},
      notes_(named(new QTextBrowser, "costNotes", "Why", "")) {
    setObjectName("profilePanel");
    for (const char* name : costTopicNames)
        topics_->addTab(name);
    auto* step =
        named(new QComboBox, "profileStep", "Step to count at", "The code on which the launch is counted");
    step->addItems({"At the last step", "At the step on screen"});
    step->setFocusPolicy(Qt::TabFocus);
    summary_->setTextFormat(Qt::PlainText);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    summary_->setContentsMargins(8, 3, 8, 3);
    notes_->setOpenLinks(false);
    notes_->setFocusPolicy(Qt::TabFocus);
    notes_->document()->setDocumentMargin(8);
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget* part : std::initializer_list<QWidget*>{tables_.before, tables_.after, notes_})
        splitter->addWidget(part);
    splitter->setSizes({600, 600, 440});
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 2, 6, 0);
    row->addWidget(topics_);
    row->addStretch();
    row->addWidget(step);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(row);
    layout->addWidget(summary_);
    layout->addWidget(splitter, 1);
    focusFirstIn(*this, tables_.after);

    for (const Side side : bothSides)
        connect(tables_[side], &CostView::rowChosen, this, [this, side] { explain(side); });
    connect(step, &QComboBox::currentIndexChanged, this,
            [&workspace](int index) { workspace.profiling.setFollowsStep(index == 1); });
    connect(notes_, &QTextBrowser::anchorClicked, this,
            [showLine](const QUrl& link) { showLine(link.path().toInt()); });
    connect(topics_, &QTabBar::currentChanged, this, &ProfilePanel::refresh);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &ProfilePanel::refresh);
    connect(&workspace.profiling, &Profiling::changed, this, [this] {
        const CostReport* report = workspace_.profiling.report(Side::After);
        if (report && report->lines.empty() && topic() == CostTopic::Lines)
            topics_->setCurrentIndex(static_cast<int>(CostTopic::Blocks));
        else
            refresh();
    });
    refresh();
}

void ProfilePanel::showEvent(QShowEvent* event) {
    if (!event->spontaneous())
        workspace_.profiling.setOn(true);
}

void ProfilePanel::refresh() {
    const Profiling& profiling = workspace_.profiling;
    for (const Side side : bothSides)
        tables_[side]->setTable(
            profiling.report(side)
                ? CostWording(*profiling.report(side), profiling.source(side)).table(topic())
                : CostTable());
    tables_.before->setVisible(profiling.report(Side::Before) != nullptr);
    std::string text = profiling.isLoading() ? "Counting…" : "Press P to count what a launch issues.";
    std::string tip;
    if (const CostReport* report = profiling.report(Side::After)) {
        const Profile& profile = *report->profile;
        text = std::format("At {}: {} issued, {} of the lanes on, {} idle lane slots. These are counts on "
                           "the input of the Lanes tab, not times.",
                           report->step, withCommas(report->total.instructions),
                           percent(report->total.utilisation()), withCommas(report->total.idleSlots));
        tip = CostWording(*report, profiling.source(Side::After)).totals() + ' ' +
              optionsFor(profile.input, profile.waveSize);
    } else if (!profiling.errorText().empty()) {
        tip = text = "No profile: " + profiling.errorText();
    }
    summary_->setText(toQt(text));
    summary_->setToolTip(tooltipOf(toQt(tip)));
    explain(Side::After);
}

void ProfilePanel::explain(Side side) {
    const Profiling& profiling = workspace_.profiling;
    const Theme& theme = workspace_.options.theme();
    const CostReport* report = profiling.report(side);
    notes_->document()->setDefaultStyleSheet(richTextStyle(theme));
    if (!report)
        return notes_->clear();
    const CostWording wording(*report, profiling.source(side));
    QString html;
    if (const std::string caveat = wording.caveat(); !caveat.empty())
        html += QString("<p style='color: %1'>%2</p>").arg(theme.removed.name(), escaped(caveat));
    if (profiling.report(Side::Before) && profiling.report(Side::After))
        html += tableOf(compareCosts(*profiling.report(Side::Before), *profiling.report(Side::After)), theme);
    if (const int row = tables_[side]->currentRow(); row != none)
        html += htmlOf(wording.notesOn(topic(), row),
                       side == Side::After && workspace_.document.isSourceOf(report->function));
    notes_->setHtml(html);
}

} // namespace lanescope
