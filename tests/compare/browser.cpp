#include "tests/compare/browser.h"

#include "tests/support/inputs.h"

namespace lanescope::test {

Browser::Browser() {
    // It reads from descriptor 3 and writes to 4.
    process_.setStandardErrorFile(QProcess::nullDevice());
    process_.start("sh", {"-c", R"(exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null)", "sh", "--headless",
                          "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                          "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
                          "--user-data-dir=" + scratchPath("browser")});
    send("Browser.grantPermissions",
         {{"permissions", QJsonArray{"clipboardReadWrite", "clipboardSanitizedWrite"}}});
    const QJsonValue target = send("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    session_ = send("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})
                   .value("sessionId")
                   .toString();
    send("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
}

Browser::~Browser() {
    session_.clear();
    send("Browser.close");
    process_.waitForFinished();
}

QJsonObject Browser::send(const QString& method, const QJsonObject& parameters) {
    QJsonObject call{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.isEmpty())
        call["sessionId"] = session_;
    process_.write(QJsonDocument(call).toJson(QJsonDocument::Compact) + '\0');
    while (true) {
        while (!unread_.contains('\0')) {
            if (!process_.waitForReadyRead(60'000))
                return {};
            unread_ += process_.readAll();
        }
        const qsizetype end = unread_.indexOf('\0');
        const QJsonObject answer = QJsonDocument::fromJson(unread_.first(end)).object();
        unread_.remove(0, end + 1);
        if (answer["id"] == calls_)
            return answer["result"].toObject();
    }
}

QString Browser::valueOf(const QString& expression) {
    const QString helpers = "const all = (what) => [...document.querySelectorAll(what)].filter((each) => "
                            "!each.closest('section[hidden]'));"
                            "const one = (what) => all(what)[0];";
    const QJsonObject answer =
        send("Runtime.evaluate",
             {{"expression", "(async () => {" + helpers + "return String(await (" + expression + "));})()"},
              {"awaitPromise", true}});
    return answer["result"][answer.contains("exceptionDetails") ? "description" : "value"].toString();
}

bool Browser::await(const QString& condition) {
    return QTest::qWaitFor([&] { return valueOf("Boolean(" + condition + ')') == "true"; }, 20'000);
}

void Browser::open(const QString& path, const QString& address) {
    send("Page.navigate", {{"url", "about:blank"}});
    send("Emulation.setEmulatedMedia");
    resize(1300, 900);
    send("Page.navigate", {{"url", QUrl::fromLocalFile(path).toString() + address}});
    if (!await("one('.frame svg')"))
        qFatal("%s shows no graph", qPrintable(path));
}

QPointF Browser::centreOf(const QString& selector) {
    const QStringList place = valueOf("(it => ((it.closest('.frame') ?? it).scrollIntoView({block: "
                                      "'nearest'}), it = it.getBoundingClientRect(), "
                                      "[it.x + it.width / 2, it.y + it.height / 2]))(one(`" +
                                      selector + "`))")
                                  .split(',');
    return {place.value(0).toDouble(), place.value(1).toDouble()};
}

void Browser::mouse(const char* type, QPointF point, QJsonObject more) {
    more["type"] = type;
    more["x"] = point.x();
    more["y"] = point.y();
    send("Input.dispatchMouseEvent", more);
}

void Browser::drag(QPointF from, QPointF to) {
    mouse("mousePressed", from, {{"button", "left"}, {"buttons", 1}, {"clickCount", 1}});
    mouse("mouseMoved", to, {{"button", "left"}, {"buttons", 1}});
    mouse("mouseReleased", to, {{"button", "left"}, {"clickCount", 1}});
}

void Browser::click(const QString& selector) {
    const QPointF centre = centreOf(selector);
    drag(centre, centre);
}

void Browser::zoomAt(QPointF point, int delta) {
    constexpr int control = 2;
    mouse("mouseWheel", point, {{"deltaX", 0}, {"deltaY", delta}, {"modifiers", control}});
}

void Browser::press(const QString& key) {
    for (const char* type : {"keyDown", "keyUp"})
        send("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"text", key.size() == 1 ? key : ""}});
}

void Browser::resize(int width, int height) {
    send("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

} // namespace lanescope::test
