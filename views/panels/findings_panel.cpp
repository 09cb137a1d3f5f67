#include "views/panels/findings_panel.h"

#include "core/model/failure_wording.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/controls/named.h"
#include "views/controls/panel_focus.h"
#include "views/controls/swatch.h"

#include <QHBoxLayout>

namespace lanescope {
namespace {

constexpr int functionRole = Qt::UserRole;
constexpr int findingRole = Qt::UserRole + 1;
constexpr int warningRole = Qt::UserRole + 2;

} // namespace

FindingsPanel::FindingsPanel(Workspace& workspace)
    : workspace_(workspace), summary_(named(new QLabel, "checkSummary", "Verdict", "")),
      cancel_(named(new QPushButton("Cancel"), "cancelCheck", "Cancel the check", "Stop checking")),
      list_(named(new QListWidget, "findings", "Findings", "")) {
    auto* one = named(new QPushButton("Check this function"), "checkFunction", "Check this function",
                      "Run waves from the input down to the assembly, and compare them (F7)");
    auto* all = named(new QPushButton("Check all"), "checkAll", "Check all functions",
                      "The same for every function of the file (Shift+F7)");
    summary_->setTextFormat(Qt::PlainText);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    focusFirstIn(*this, list_);
    list_->setWordWrap(true);
    list_->setSpacing(3);
    list_->setIconSize({30, 18});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    row_->setContentsMargins(8, 4, 6, 4);
    row_->setSpacing(6);
    row_->addWidget(summary_, 1);
    for (QPushButton* button : {cancel_, one, all}) {
        button->setFocusPolicy(Qt::TabFocus);
        row_->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(row_);
    layout->addWidget(list_, 1);

    Checking& checking = workspace.checking;
    connect(one, &QPushButton::clicked, this, [&checking] { checking.start(false); });
    connect(all, &QPushButton::clicked, this, [&checking] { checking.start(true); });
    connect(cancel_, &QPushButton::clicked, &checking, &Checking::cancel);
    connect(&checking, &Checking::progressed, this, &FindingsPanel::showProgress);
    connect(&checking, &Checking::resultsChanged, this, &FindingsPanel::showResults);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &FindingsPanel::showResults);
    connect(list_, &QListWidget::itemClicked, this, &FindingsPanel::goTo);
    connect(list_, &QListWidget::itemActivated, this, &FindingsPanel::goTo);
    showResults();
}

void FindingsPanel::showProgress() {
    const Trace& trace = workspace_.checking.check()->trace();
    summary_->setText(QString::fromStdString("Checking: " + describe(trace, trace.progress())));
}

void FindingsPanel::showResults() {
    const FileCheck* check = workspace_.checking.check();
    list_->clear();
    findingCount_ = 0;
    cancel_->setVisible(check && check->isRunning());
    if (!check)
        return summary_->setText("Not checked. A check runs waves down to the assembly, and names the first "
                                 "pass that changes what they do.");
    if (check->isRunning())
        return showProgress();
    if (!check->inputError().empty())
        return summary_->setText(QString::fromStdString("Not checked: " + check->inputError()));

    std::vector<std::string> counts;
    for (const auto& [kind, words] : {std::pair(Verdict::Kind::Finding, " with findings"),
                                      {Verdict::Kind::Inconclusive, " inconclusive"},
                                      {Verdict::Kind::Clean, " clean"}}) {
        int count = 0;
        for (int index = 0; index < check->results().size(); ++index)
            if (const CheckedFunction& checked = check->results()[index]; checked.verdict.kind() == kind) {
                addVerdict(index, checked, check->results().size() > 1);
                ++count;
            }
        if (count > 0)
            counts.push_back(std::to_string(count) + words);
    }
    const std::string subject = check->results().size() == 1
                                    ? check->results().front().function.demangled
                                    : counted(std::ssize(check->results()), "function");
    std::string verdict = joined(counts);
    if (check->results().size() == 1)
        verdict = findingCount_ > 0 ? counted(findingCount_, "finding") + ". Click it, or press F8."
                                    : std::string(nameOf(check->results().front().verdict.kind()));
    std::ptrdiff_t warnings = 0;
    for (const CheckedFunction& checked : check->results())
        warnings += std::ssize(checked.verdict.warnings);
    summary_->setText(QString::fromStdString(subject + ": " + verdict +
                                             (warnings > 0 ? " · " + counted(warnings, "warning") : "")));
}

void FindingsPanel::addVerdict(int index, const CheckedFunction& checked, bool namesFunction) {
    const Verdict& verdict = checked.verdict;
    const Theme& theme = workspace_.options.theme();
    const auto add = [&](const std::string& text, int finding) {
        auto* item = new QListWidgetItem(
            QString::fromStdString((namesFunction ? checked.function.demangled + " · " : "") + text), list_);
        item->setData(functionRole, index);
        item->setData(findingRole, finding);
        return item;
    };
    for (int each = 0; each < verdict.findings.size(); ++each, ++findingCount_) {
        const Finding& finding = verdict.findings[each];
        add(finding.pass + " · " + std::string(nameOf(finding.kind)) + '\n' + describe(finding), each)
            ->setIcon(swatchOf(Highlight::Disagreement, theme, devicePixelRatioF()));
    }
    if (!verdict.findings.empty() && !verdict.inconclusiveReason.empty())
        add("Not checked: " + verdict.inconclusiveReason, none);
    if (verdict.findings.empty()) {
        std::string text = describeVerdict(verdict);
        for (std::string remark : verdict.inputs.empty() ? std::vector<std::string>() : remarksOn(verdict)) {
            remark.front() = static_cast<char>(std::toupper(remark.front()));
            text += '\n' + remark + '.';
        }
        const bool isQuiet = namesFunction && verdict.kind() == Verdict::Kind::Clean;
        add(text, none)->setForeground(isQuiet ? theme.muted : theme.text);
    }
    for (int each = 0; each < verdict.warnings.size(); ++each) {
        const Warning& warning = verdict.warnings[each];
        QListWidgetItem* item =
            add("The kernel's own fault · " + std::string(nameOf(warning.kind)) + '\n' + messageOf(warning),
                none);
        item->setData(warningRole, each);
        item->setIcon(style()->standardIcon(QStyle::SP_MessageBoxWarning));
    }
}

void FindingsPanel::goTo(const QListWidgetItem* item) {
    const CheckedFunction& checked = workspace_.checking.check()->results()[item->data(functionRole).toInt()];
    if (const int finding = item->data(findingRole).toInt(); finding != none)
        workspace_.checking.show(checked.function.name, checked.verdict.findings[finding]);
    else if (const QVariant warning = item->data(warningRole); warning.isValid())
        workspace_.checking.show(checked.function.name, checked.verdict.warnings[warning.toInt()]);
    else
        workspace_.session.setFunction(checked.function.name);
}

} // namespace lanescope
