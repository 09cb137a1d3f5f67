// Holds each panel in a dock, which the user can move, stack, float and close.
#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include <map>
#include <set>

namespace lanescope {

/// The first nine are opened by Ctrl and their number.
enum class Panel : std::uint8_t {
    Diff,
    Source,
    Lanes,
    Findings,
    Log,
    Compare,
    Folder,
    Profile,
    Slides,
    Passes,
    Learn,
    Inspector,
    Legend
};

void raiseTab(QDockWidget& dock);

class Docks : public QObject {
    Q_OBJECT

public:
    explicit Docks(QMainWindow& window);

    void add(Panel panel, const char* name, const QString& title, QWidget* content);
    QDockWidget& operator[](Panel panel) const { return *docks_.at(panel); }
    QWidget& content(Panel panel) const { return *docks_.at(panel)->widget()->layout()->itemAt(0)->widget(); }
    const std::map<Panel, QDockWidget*>& all() const { return docks_; }
    /// It is open, and no other tab covers it. Only then is its content shown.
    bool isInFront(Panel panel) const;
    bool isAvailable(Panel panel) const { return docks_.at(panel)->toggleViewAction()->isEnabled(); }

    /// Brings it to the front. One that was closed is only on loan.
    void show(Panel panel);
    /// For good.
    void open(Panel panel, bool comesToFront);
    /// Closes it if it was on loan, and else brings a neighbouring tab to the front.
    void dismiss(Panel panel);
    void returnLoans();
    void setAvailable(Panel panel, bool isAvailable);
    /// No content is shown or hidden until all of the change is made.
    void rearrange(const std::function<void()>& change);

Q_SIGNALS:
    /// Not as part of a rearrangement.
    void cameToFront(lanescope::Panel panel);
    void movedByUser();

private:
    void refresh();

    QMainWindow& window_;
    std::map<Panel, QDockWidget*> docks_;
    std::set<Panel> onLoan_;
    bool isRearranging_ = false;
};

} // namespace lanescope
