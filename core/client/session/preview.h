// One function, compiled alone so that it can be shown before the run over its whole module gets to it.
#pragma once

#include "core/client/session/recording.h"

namespace lanescope {

class Preview : public QObject {
    Q_OBJECT

public:
    void start(Request request, TimeLimit limit);
    void clear();
    void cancel();
    /// The run over the whole module has all that the full preview would bring.
    void dropFull() { full_.reset(); }
    /// Likewise for the first picture; unless that has ended, no full preview follows.
    void dropFirstPicture() { firstPicture_.reset(); }

    /// Takes only the two snapshots around the structurizer. Null if there is none, like the next.
    const Recording* firstPicture() const { return firstPicture_.get(); }
    /// Takes every snapshot, and starts when the first picture is there.
    const Recording* full() const { return full_.get(); }

Q_SIGNALS:
    void updated();

private:
    void startFull();
    void firstPictureUpdated();

    Request request_;
    TimeLimit limit_;
    std::unique_ptr<Recording> firstPicture_;
    std::unique_ptr<Recording> full_;
};

} // namespace lanescope
