#include "app/window/wave_menu.h"

#include "app/window/actions.h"

namespace lanescope {

WaveActions fillWaveMenu(QMenu& menu, Workspace& workspace, Docks& docks) {
    WavePlayer& wave = workspace.wave;
    QAction* toggle = addAction(menu, "wave", "&Run a wave", {Qt::Key_W}, [&wave, &docks](bool on) {
        wave.setOn(on);
        if (on)
            docks.show(Panel::Lanes);
    });
    toggle->setIconText("Wave");
    toggle->setCheckable(true);
    const std::array controls{
        addAction(menu, "playWave", "&Play or pause", {Qt::Key_Space},
                  [&wave] { wave.setPlaying(!wave.isPlaying()); }),
        addAction(menu, "nextVisit", "&Next block", {Qt::Key_Period}, [&wave] { wave.step(1); }),
        addAction(menu, "previousVisit", "Pre&vious block", {Qt::Key_Comma}, [&wave] { wave.step(-1); }),
        addAction(menu, "wholeRun", "Show the &whole run", {Qt::SHIFT | Qt::Key_W},
                  [&wave] { wave.goTo(wave.leader(), none); })};
    const auto refresh = [&wave, toggle, controls] {
        toggle->setChecked(wave.isOn());
        for (QAction* control : controls)
            control->setEnabled(wave.isOn());
    };
    QObject::connect(&wave, &WavePlayer::runsChanged, &menu, refresh);
    refresh();

    menu.addSeparator();
    Profiling& profiling = workspace.profiling;
    QAction* profile = addAction(menu, "profile", "Pr&ofile", {Qt::Key_P}, [&profiling, &docks](bool on) {
        profiling.setOn(on);
        if (on)
            docks.show(Panel::Profile);
    });
    profile->setToolTip("Count what divergence costs, by line and by branch (P)");
    profile->setCheckable(true);
    profile->setChecked(profiling.isOn());
    QObject::connect(&profiling, &Profiling::changed, profile,
                     [&profiling, profile] { profile->setChecked(profiling.isOn()); });
    menu.addSeparator();
    Checking& checking = workspace.checking;
    QAction* check = addAction(menu, "check", "&Check this function", {Qt::Key_F7},
                               [&checking] { checking.start(false); });
    check->setIconText("Check");
    addAction(menu, "checkEverything", "Check &all functions", {Qt::SHIFT | Qt::Key_F7},
              [&checking] { checking.start(true); });
    QAction* next = addAction(menu, "nextFinding", "Go to the next &finding", {Qt::Key_F8},
                              [&checking] { checking.showNext(); });
    next->setEnabled(false);
    QObject::connect(&checking, &Checking::resultsChanged, next,
                     [&checking, next] { next->setEnabled(checking.current().has_value()); });
    return {toggle, profile, check};
}

} // namespace lanescope
