package gastrace.parsers.model.audit;

import static gastrace.parsers.event.EventCategory.ATTRIBUTES;
import static gastrace.parsers.event.EventCategory.CUES;
import static gastrace.parsers.event.EventCategory.EFFECTS;
import static gastrace.parsers.event.EventCategory.KEYS;

import gastrace.parsers.event.EventCategory;

/** A kind of line whose absence other lines can prove. */
enum Line {
  ACTIVATION("activations", "the server answered some", KEYS),
  ANSWER("answers to activations", "a client received some", KEYS),
  ACK("acknowledged keys", "it accepted activations", KEYS),
  CATCH_UP("acknowledged prediction keys", "the server's updates were arriving", KEYS),
  REJECTION("rejections", "other lines show that keys were rejected", KEYS),
  APPLICATION("applied effects", "other lines show that some were applied", EFFECTS),
  ADDITION("added effects", "a client received some", EFFECTS),
  PREDICTION("predicted effects", "it removes some", EFFECTS),
  REMOVAL("removed effects", "a client saw some removed", EFFECTS),
  ROLLBACK(
      "removals of predicted effects", "the server had answered their prediction keys", EFFECTS),
  CUE_PLAY("played cues", "other lines show that cues were triggered", CUES),
  VALUE("attribute changes", "other lines show that attributes changed", ATTRIBUTES);

  final String plural;

  /** What shows that such lines were due. */
  final String witness;

  /** The category that promises such lines. */
  final EventCategory category;

  Line(String plural, String witness, EventCategory category) {
    this.plural = plural;
    this.witness = witness;
    this.category = category;
  }
}
