#include "views/compare/folder_panel.h"

#include "core/model/wording.h"
#include "views/controls/named.h"
#include "views/controls/panel_focus.h"
#include "views/controls/rich_text.h"

#include <QDir>
#include <QHBoxLayout>
#include <QHeaderView>

namespace lanescope {
namespace {

enum Column : std::uint8_t { FileColumn, FunctionColumn, DifferenceColumn, FirstMetric };

struct Row : QTreeWidgetItem {
    Row(int fileIndex, ComparedFunction compared) : file(fileIndex), function(std::move(compared)) {}

    bool operator<(const QTreeWidgetItem& other) const override {
        const int column = treeWidget()->sortColumn();
        const auto keyOf = [&](const Row& row) {
            const auto& [before, after] = row.function.metrics;
            const double loss = column >= FirstMetric ? lossIn(before, after, column - FirstMetric) : 0;
            return std::tuple(column < DifferenceColumn ? row.text(column) : QString(), -loss, row.rank,
                              row.file);
        };
        return keyOf(*this) < keyOf(static_cast<const Row&>(other));
    }

    int file;
    ComparedFunction function;
    std::pair<int, double> rank;
};

} // namespace

FolderPanel::FolderPanel(Workspace& workspace,
                         const std::function<void(const ComparisonSpec&, const std::string&)>& open)
    : workspace_(workspace), summary_(named(new QLabel, "folderSummary", "Summary", "")),
      progress_(named(new QProgressBar, "folderProgress", "Progress", "")),
      cancel_(named(new QPushButton("Cancel"), "cancelFolder", "Cancel the comparison",
                    "Stop, and keep what has been found")),
      table_(named(new QTreeWidget, "folderTable", "Functions", "")) {
    summary_->setTextFormat(Qt::PlainText);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setTextVisible(false);
    progress_->setFixedSize(160, 6);
    QStringList headings{"File", "Function", "Difference"};
    for (const MetricInfo& metric : allMetrics())
        headings << metric.name;
    focusFirstIn(*this, table_);
    table_->setHeaderLabels(headings);
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setSortingEnabled(true);
    table_->sortByColumn(DifferenceColumn, Qt::AscendingOrder);
    table_->header()->setStretchLastSection(false);
    table_->header()->setDefaultSectionSize(92);
    table_->setAllColumnsShowFocus(true);
    for (const auto& [column, width] :
         {std::pair(FileColumn, 200), {FunctionColumn, 140}, {DifferenceColumn, 260}})
        table_->setColumnWidth(column, width);
    for (int metric = 0; metric < metricCount; ++metric) {
        table_->headerItem()->setToolTip(FirstMetric + metric, allMetrics()[metric].meaning);
        table_->setColumnWidth(FirstMetric + metric,
                               std::max(76, fontMetrics().horizontalAdvance(allMetrics()[metric].name) + 14));
    }
    row_->setContentsMargins(8, 4, 6, 4);
    row_->addWidget(summary_, 1);
    row_->addWidget(progress_);
    row_->addWidget(cancel_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(row_);
    layout->addWidget(table_, 1);

    FolderComparing& folder = workspace.folder;
    const auto go = [&folder, open](const QTreeWidgetItem* item) {
        const Row& chosen = *static_cast<const Row*>(item);
        open(folder.files()[chosen.file].spec, chosen.function.names.after);
    };
    connect(table_, &QTreeWidget::itemClicked, this, go);
    connect(table_, &QTreeWidget::itemActivated, this, go);
    connect(cancel_, &QPushButton::clicked, &folder, &FolderComparing::cancel);
    connect(&folder, &FolderComparing::started, this, [this] {
        table_->clear();
        rows_.clear();
        opensWorst_ = true;
    });
    connect(&workspace.session, &Session::restarted, this,
            [this](bool anotherFile) { opensWorst_ &= !anotherFile; });
    connect(&folder, &FolderComparing::fileChanged, this, &FolderPanel::showFile);
    connect(&folder, &FolderComparing::progressed, this, &FolderPanel::showProgress);
    // At the end, the worst is shown unless the user has opened or edited something meanwhile.
    connect(&folder, &FolderComparing::progressed, this, [this, go] {
        if (!workspace_.folder.isRunning() && opensWorst_ && !workspace_.document.isModified() &&
            table_->topLevelItemCount() > 0) {
            table_->setCurrentItem(table_->topLevelItem(0));
            go(table_->currentItem());
        }
    });
}

void FolderPanel::showFile(int index) {
    const FolderComparing::File& file = workspace_.folder.files()[index];
    const Theme& theme = workspace_.options.theme();
    qDeleteAll(std::exchange(rows_[index], {}));
    for (const ComparedFunction& function :
         file.inputError.empty() ? file.functions : std::vector<ComparedFunction>(1)) {
        auto* row = new Row(index, function);
        row->rank = file.inputError.empty() ? function.rank() : std::pair(0, -1.0);
        row->setText(FileColumn, QDir(workspace_.folder.folder())
                                     .relativeFilePath(QFileInfo(file.spec.paths.after).absoluteFilePath()));
        row->setText(FunctionColumn, QString::fromStdString(function.demangled));
        row->setText(DifferenceColumn,
                     QString::fromStdString(file.inputError.empty() ? function.summary()
                                                                    : "refused; " + file.inputError)
                         .section('\n', 0, 0));
        for (const Column column : {FileColumn, FunctionColumn, DifferenceColumn})
            row->setToolTip(column, tooltipOf(row->text(column)));
        if (!function.findings.empty() || !file.inputError.empty())
            row->setForeground(DifferenceColumn, file.inputError.empty() ? theme.removed : theme.guard);
        for (int metric = 0; metric < metricCount && file.inputError.empty(); ++metric) {
            const double loss = lossIn(function.metrics.before, function.metrics.after, metric);
            row->setText(FirstMetric + metric, QString::fromStdString(describeChange(
                                                   function.metrics.before, function.metrics.after, metric)));
            row->setForeground(FirstMetric + metric, theme.ofLoss(loss));
        }
        rows_[index].push_back(row);
        table_->addTopLevelItem(row);
    }
}

void FolderPanel::showProgress() {
    const FolderComparing& folder = workspace_.folder;
    progress_->setVisible(folder.isRunning());
    cancel_->setVisible(folder.isRunning());
    progress_->setRange(0, folder.total());
    for (int column = 0; column < table_->columnCount() && !folder.isRunning(); ++column) {
        table_->resizeColumnToContents(column);
        table_->setColumnWidth(
            column, std::min(table_->columnWidth(column) + 8, column == DifferenceColumn ? 330 : 220));
    }
    progress_->setValue(folder.done());
    int functions = 0;
    int differing = 0;
    int refused = 0;
    for (const FolderComparing::File& file : folder.files()) {
        functions += static_cast<int>(file.functions.size());
        refused += !file.inputError.empty();
        differing += static_cast<int>(std::ranges::count_if(
            file.functions, [](const auto& each) { return each.difference() != Difference::None; }));
    }
    summary_->setText(QString::fromStdString(
        folder.files().empty()
            ? "The folder has no kernel."
            : std::to_string(differing) + " of " + counted(functions, "function") + " differ" +
                  (refused == 0 ? "" : "; " + counted(refused, "file") + " refused") +
                  (folder.isRunning() ? ". Still at " + folder.runningFiles().join(", ").toStdString() + "…"
                                      : ". Click a row, or press Enter on it.")));
}

} // namespace lanescope
