package gastrace.testdata.output;

import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.DelegateTable;
import gastrace.testdata.engine.Key;
import java.util.BitSet;

/** What the recorder learns of keys. No hook tells of a new one, so idle windows stay unseen. */
final class KeyTap {
  private final Capture capture;
  private final BitSet opened = new BitSet();
  private final BitSet watched = new BitSet();

  KeyTap(Capture capture) {
    this.capture = capture;
  }

  /** The number has come round again. */
  void forget(Key key) {
    opened.clear(key.number());
    watched.clear(key.number());
  }

  void open(Component component, Key key) {
    if (isFirstFor(opened, key)) {
      CaptureLine line = capture.on("key.opened", component).number("key", key.number());
      if (key.base() != 0) {
        line.number("root", key.base());
      }
      line.end();
    }
  }

  /** Binds only where the engine binds too, so that no key gets an entry that it would not have. */
  void watch(Component component, Key key) {
    open(component, key);
    if (isFirstFor(watched, key)) {
      DelegateTable delegates = capture.machine.process.delegates;
      delegates.onReject(key.number(), () -> capture.resolved("key.rejected", key.number()));
      delegates.onCatchUp(key.number(), () -> capture.resolved("key.caught_up", key.number()));
    }
  }

  void foundInRing(Component component, Key key) {
    if (capture.machine.isServer()) {
      capture.acked(component, key);
    } else if (opened.get(key.number()) && !watched.get(key.number())) {
      capture.resolved("key.caught_up", key.number());
    }
  }

  private boolean isFirstFor(BitSet marks, Key key) {
    if (capture.machine.isServer() || !key.isClientKey() || marks.get(key.number())) {
      return false;
    }
    marks.set(key.number());
    return true;
  }
}
