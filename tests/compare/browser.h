// A page in headless Chromium, worked with real key and mouse events through its debugging pipe.
#pragma once

#include <QJsonObject>
#include <QPointF>
#include <QProcess>

namespace lanescope::test {

class Browser {
public:
    Browser();
    ~Browser();

    /// `address` follows the file's name.
    void open(const QString& path, const QString& address = {});
    QJsonObject send(const QString& method, const QJsonObject& parameters = {});
    /// The expression may use `one(selector)` and `all(selector)`, which see only the step on show.
    QString valueOf(const QString& expression);
    /// Gives whether it came true in time.
    bool await(const QString& condition);

    /// Scrolls to it, unless it is in a graph.
    QPointF centreOf(const QString& selector);
    void click(const QString& selector);
    void drag(QPointF from, QPointF to);
    void zoomAt(QPointF point, int delta);
    void press(const QString& key);
    void resize(int width, int height);

private:
    void mouse(const char* type, QPointF point, QJsonObject more);

    QProcess process_;
    QByteArray unread_;
    QString session_;
    int calls_ = 0;
};

} // namespace lanescope::test
