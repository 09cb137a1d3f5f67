// Compares every kernel of a folder: the metrics of all first, and then the steps of those that differ.
#pragma once

#include "views/export/report.h"

namespace lanescope {

class FolderComparing : public QObject {
    Q_OBJECT

public:
    struct File {
        ComparisonSpec spec;
        std::vector<ComparedFunction> functions;
        std::string inputError;
        Report report;
    };

    void start(const ComparisonSpec& spec, const WaveInput& input, TimeLimit limit);
    /// What has been found stays.
    void cancel();

    bool isOn() const { return spec_.has_value(); }
    bool isRunning() const { return !jobs_.empty(); }
    const std::vector<File>& files() const { return files_; }
    QString folder() const { return spec_->paths.after; }
    int done() const { return done_; }
    int total() const { return done_ + static_cast<int>(queue_.size() + jobs_.size()); }
    QStringList runningFiles() const;
    Report report() const;

Q_SIGNALS:
    void started();
    void fileChanged(int index);
    void progressed();

private:
    struct Task {
        int file;
        FileComparison::Depth depth;
    };
    void fill();
    void take(Task task);

    std::optional<ComparisonSpec> spec_;
    WaveInput input_;
    TimeLimit limit_;
    std::vector<File> files_;
    std::deque<Task> queue_;
    std::map<int, std::unique_ptr<FileComparison>> jobs_;
    int done_ = 0;
    int leftOut_ = 0; ///< The files that were not finished when it was cancelled.
};

} // namespace lanescope
