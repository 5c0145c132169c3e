// The mouse and touch on a canvas.

/**
 * @typedef {{time: number, x: number, y: number, perPixel: number}} Pointer
 * @typedef {{text: string, key?: Key, choice?: Choice}} Hit
 */

/**
 * Dragging pans, the wheel zooms, pointing explains and clicking picks.
 * @param {HTMLCanvasElement} canvas @param {Viewport} view
 * @param {(pointer: Pointer) => ?Hit} hit @param {(hit: Hit) => void} pick
 */
function followGestures(canvas, view, hit, pick) {
  let travelled = 0;
  let last = { x: 0, y: 0 };
  /** @param {MouseEvent} event */
  const hitAt = ({ offsetX, offsetY }) => {
    const perPixel = view.span / canvas.clientWidth;
    return hit({ time: view.from + offsetX * perPixel, x: offsetX, y: offsetY, perPixel });
  };
  canvas.addEventListener("pointerdown", (event) => {
    travelled = 0;
    last = { x: event.clientX, y: event.clientY };
    if (event.button === 0) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const dragging = canvas.hasPointerCapture(event.pointerId);
    if (dragging) {
      const [dx, dy] = [event.clientX - last.x, event.clientY - last.y];
      last = { x: event.clientX, y: event.clientY };
      travelled += Math.hypot(dx, dy);
      view.pan(-dx / canvas.clientWidth);
      byId("rows").scrollTop -= dy;
    }
    const under = dragging ? null : hitAt(event);
    canvas.style.cursor = under?.key || under?.choice ? "pointer" : "";
    showTip(under?.text, event);
  });
  canvas.addEventListener("pointerleave", (event) => showTip(undefined, event));
  canvas.addEventListener("click", (event) => {
    const under = travelled < 5 ? hitAt(event) : null;
    showTip(undefined, event);
    if (under) pick(under);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      showTip(undefined, event);
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
      if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        view.pan(((event.deltaX || event.deltaY) * unit) / canvas.clientWidth);
      } else {
        view.zoom(Math.exp(event.deltaY * unit * 0.003), event.offsetX / canvas.clientWidth);
      }
    },
    { passive: false },
  );
}

/** Pressing on the overview moves the view there. @param {HTMLCanvasElement} canvas @param {Viewport} view */
function followOverview(canvas, view) {
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.buttons !== 1) return;
    canvas.setPointerCapture(event.pointerId);
    view.centre(view.start + (event.offsetX / canvas.clientWidth) * (view.end - view.start));
  };
  canvas.addEventListener("pointerdown", move);
  canvas.addEventListener("pointermove", move);
}

/** @param {string|undefined} text @param {MouseEvent} at */
function showTip(text, at) {
  const tip = byId("tip");
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(at.clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.min(at.clientY + 16, innerHeight - tip.offsetHeight - 8)}px`;
}
