/** A cleared canvas for one frame, in CSS pixels, with time along it. Colours are named as in page.css. */
class Surface {
  /** @type {Map<string, string>} */
  static palette = new Map();

  /** @param {HTMLCanvasElement} canvas @param {number} from @param {number} to */
  constructor(canvas, from, to) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.from = from;
    this.to = to;
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = '11px "Segoe UI", Inter, system-ui, sans-serif';
    this.pen.textBaseline = "middle";
  }

  /** @param {number} time */
  x(time) {
    return ((time - this.from) / (this.to - this.from)) * this.width;
  }

  /** As x, but never far outside, where a canvas loses precision. @param {number} time */
  nearX(time) {
    return Math.max(-10, Math.min(this.width + 10, this.x(time)));
  }

  /** @param {string} colour */
  use(colour, lineWidth = 1, alpha = 1) {
    const value =
      Surface.palette.get(colour) ?? getComputedStyle(document.body).getPropertyValue(`--${colour}`);
    Surface.palette.set(colour, value);
    this.pen.fillStyle = this.pen.strokeStyle = value;
    this.pen.lineWidth = lineWidth;
    this.pen.globalAlpha = alpha;
    return this;
  }

  /** @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 */
  line(x1, y1, x2, y2, dashed = false) {
    this.pen.setLineDash(dashed ? [4, 3] : []);
    this.pen.beginPath();
    this.pen.moveTo(x1, y1);
    this.pen.lineTo(x2, y2);
    this.pen.stroke();
    this.pen.setLineDash([]);
  }

  /** @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 @param {boolean} dashed */
  arrow(x1, y1, x2, y2, dashed) {
    this.line(x1, y1, x2, y2, dashed);
    const angle = Math.atan2(y2 - y1, x2 - x1);
    const size = 5 + this.pen.lineWidth * 2;
    this.pen.beginPath();
    this.pen.moveTo(x2, y2);
    for (const barb of [angle - 0.4, angle + 0.4]) {
      this.pen.lineTo(x2 - size * Math.cos(barb), y2 - size * Math.sin(barb));
    }
    this.pen.fill();
  }

  /** @param {number} x @param {number} y @param {number} radius */
  dot(x, y, radius, hollow = false) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (hollow) this.pen.stroke();
    else this.pen.fill();
  }

  /**
   * At least a pixel wide.
   * @param {number} from
   * @param {number} to
   * @param {number} y
   * @param {number} height
   */
  bar(from, to, y, height) {
    const x = this.nearX(from);
    this.pen.fillRect(x, y, Math.max(1, this.nearX(to) - x), height);
  }

  /** @param {string} text @param {number} x @param {number} y @param {CanvasTextAlign} align */
  text(text, x, y, align = "left") {
    this.pen.textAlign = align;
    this.pen.fillText(text, x, y);
  }

  /** Text that stays readable over a drawing. @param {string} text @param {number} x @param {number} y */
  caption(text, x, y) {
    this.use("paper").pen.fillRect(x - 2, y - 6, this.pen.measureText(text).width + 4, 12);
    this.use("faint").text(text, x, y);
  }
}
