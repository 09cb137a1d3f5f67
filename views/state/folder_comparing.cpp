#include "views/state/folder_comparing.h"

#include "core/model/wording.h"

#include <QThread>

namespace lanescope {

void FolderComparing::start(const ComparisonSpec& spec, const WaveInput& input, TimeLimit limit) {
    cancel();
    spec_ = spec;
    input_ = input;
    limit_ = limit;
    files_.clear();
    done_ = leftOut_ = 0;
    for (const ComparisonSpec& each : spec.perFile()) {
        queue_.push_back({static_cast<int>(files_.size()), FileComparison::Depth::Metrics});
        files_.push_back({each});
    }
    Q_EMIT started();
    fill();
}

void FolderComparing::cancel() {
    leftOut_ += total() - done_;
    queue_.clear();
    jobs_.clear();
    Q_EMIT progressed();
}

void FolderComparing::fill() {
    for (; !queue_.empty() && jobs_.size() < QThread::idealThreadCount(); queue_.pop_front()) {
        const Task task = queue_.front();
        auto& job = jobs_[task.file] =
            std::make_unique<FileComparison>(files_[task.file].spec, "", input_, task.depth, limit_);
        connect(
            job.get(), &FileComparison::finished, this, [this, task] { take(task); }, Qt::QueuedConnection);
    }
    Q_EMIT progressed();
}

void FolderComparing::take(Task task) {
    const auto found = jobs_.find(task.file);
    if (found == jobs_.end() || found->second->isRunning())
        return;
    const std::unique_ptr<FileComparison> job = std::move(jobs_.extract(found).mapped());
    File& file = files_[task.file];
    file.functions = job->functions();
    const bool goesOn = task.depth == FileComparison::Depth::Metrics && !job->isSettled();
    file.inputError = goesOn ? "" : job->inputError();
    file.report = {};
    addToReport(file.report, *job, {}, /*isOneOfMany=*/true);
    if (goesOn)
        queue_.push_back({task.file, FileComparison::Depth::Steps});
    ++done_;
    Q_EMIT fileChanged(task.file);
    fill();
}

QStringList FolderComparing::runningFiles() const {
    QStringList names;
    for (const auto& [file, job] : jobs_)
        names << QFileInfo(files_[file].spec.paths.after).fileName();
    return names;
}

Report FolderComparing::report() const {
    Report whole{.title = spec_->title(), .commands = {spec_->command(input_)}};
    for (const File& file : files_)
        whole.append(file.report);
    if (const int unfinished = leftOut_ + total() - done_; unfinished > 0) {
        whole.hasSteps = false;
        whole.problems.push_back("The comparison did not finish. Of " + counted(unfinished, "file") +
                                 ", this page has only the metrics, or nothing.");
    }
    return whole;
}

} // namespace lanescope
