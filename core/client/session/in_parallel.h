// Keeps all cores busy with jobs that each run their own engines.
#pragma once

#include <QCoreApplication>
#include <QEventLoop>
#include <QThread>

#include <algorithm>
#include <deque>

namespace lanescope {

/// `start` gives null at the end. Jobs are reported in the order of their start.
template <typename Job, typename Start, typename Report>
void runInParallel(const Start& start, const Report& report, int atOnce = QThread::idealThreadCount()) {
    std::deque<std::unique_ptr<Job>> jobs;
    QEventLoop loop;
    for (bool hasMore = true; hasMore || !jobs.empty();) {
        while (hasMore && std::ranges::count_if(jobs, &Job::isRunning) < atOnce) {
            std::unique_ptr<Job> job = start();
            hasMore = job != nullptr;
            if (job)
                jobs.push_back(std::move(job));
        }
        if (!jobs.empty() && jobs.front()->isRunning())
            loop.processEvents(QEventLoop::WaitForMoreEvents);
        for (; !jobs.empty() && !jobs.front()->isRunning(); jobs.pop_front())
            report(*jobs.front());
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

} // namespace lanescope
