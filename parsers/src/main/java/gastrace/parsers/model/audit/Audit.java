package gastrace.parsers.model.audit;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.ValueCause;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.audit.Balance.Proof;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the books of every stream of a match, and marks those that do not balance as damaged. */
public final class Audit {
  private static final int MAX_EFFECTS = 1024;

  private final Match match;
  private final KeyAudit keys;
  private final List<@Nullable Books> byStream = new ArrayList<>();

  public Audit(Match match) {
    this.match = match;
    this.keys = new KeyAudit(match, this::booksOf);
    match.beforeListeners(this::enter);
    match.onKeySettled(keys::onSettled);
  }

  /** Sets each stream's damage to what the books show so far. */
  public void review() {
    StreamState server = match.server();
    Books theirs = server == null ? null : booksOf(server);
    if (theirs != null) {
      theirs.stream.setDamage(theirs.damage(null));
    }
    for (StreamState client : match.clients()) {
      client.setDamage(booksOf(client).damage(theirs));
    }
  }

  private Books booksOf(StreamState stream) {
    while (byStream.size() <= stream.index()) {
      byStream.add(null);
    }
    Books books = byStream.get(stream.index());
    if (books == null) {
      books = new Books(stream);
      byStream.set(stream.index(), books);
    }
    return books;
  }

  private void enter(Step step) {
    Books books = booksOf(step.stream());
    books.sequence.add(step);
    Fact fact = step.fact();
    if (fact instanceof Fact.Attribute value) {
      enterValue(step, value, books);
    } else if (fact instanceof Fact.EffectApplied applied) {
      enterEffect(step, applied, books);
    } else if (fact instanceof Fact.EffectRemoved) {
      enterRemoval(step, books);
    } else if (fact instanceof Fact.CuePlayed played) {
      books.of(Line.CUE_PLAY).saw(step.time());
      books.names.cues.add(played.cue(), played.origin() == Origin.REPLICATED);
      enterDirectCue(step, played, books);
    } else if (fact instanceof Fact.Tag tag) {
      keys.onOwnChange(step, tag.tag(), books);
    } else if (fact instanceof Fact.CueSent sent) {
      books.sendsCues = true;
      books.names.cues.add(sent.cue(), false);
    } else if (fact instanceof Fact.EffectBlocked blocked) {
      books.names.effects.add(blocked.effect(), false);
    } else if (step.event().hasClientKey()) {
      enterKeyLine(step, books);
    }
    KeyLedger key = step.key();
    if (key != null && step.onClient()) {
      keys.onClient(step, key, books);
    } else if (key != null) {
      keys.onServer(step, key);
    }
  }

  /** Notes a predicted cue that plays again with no key, while the server has sent none so far. */
  private void enterDirectCue(Step step, Fact.CuePlayed played, Books client) {
    StreamState server = match.server();
    if (server == null
        || !server.shows(Capability.SENT_CUES)
        || booksOf(server).sendsCues
        || played.event() == CueEvent.REMOVED) {
      return;
    } else if (played.origin() == Origin.PREDICTED) {
      client.predictedCues.add(played.cue());
      Eldest.trim(client.predictedCues, MAX_EFFECTS);
    } else if (client.predictedCues.contains(played.cue())
        && watchingServer(step) != null
        && !booksOf(server).names.cues.has(played.cue())) {
      booksOf(server).unsentCue = played.cue();
    }
  }

  private static void enterKeyLine(Step step, Books books) {
    Fact fact = step.fact();
    boolean activates = fact instanceof Fact.AbilityActivated;
    if (activates) {
      books.of(Line.ACTIVATION).saw(step.time());
    } else if (fact instanceof Fact.AbilityRejected || fact instanceof Fact.KeyRejected) {
      books.of(Line.REJECTION).saw(step.time());
    } else if (fact instanceof Fact.KeyCaughtUp) {
      books.of(Line.CATCH_UP).saw(step.time());
    } else if (fact instanceof Fact.KeyAcked) {
      books.of(Line.ACK).saw(step.time());
    }
    if (activates
        || fact instanceof Fact.AbilityAccepted
        || step.stream().shows(Capability.EVERY_KEY)) {
      books.of(Line.ANSWER).saw(step.time());
    }
  }

  private void enterValue(Step step, Fact.Attribute value, Books books) {
    boolean received = value.cause() == ValueCause.REPLICATED;
    books.names.attributes.add(value.attribute(), received);
    if (value.cause() != ValueCause.INITIAL) {
      books.of(Line.VALUE).saw(step.time());
    }
    if (!received) {
      keys.onOwnChange(step, value.attribute(), books);
    }
    // Once the server has shown a value and the name is expected, the rest can add nothing.
    boolean settled =
        received
            && books.names.attributes.isExpectedOnServer(value.attribute())
            && !booksOf(requireNonNull(match.server())).of(Line.VALUE).isEmpty();
    Books server = received && !settled ? watchingServer(step) : null;
    if (server != null) {
      server.of(Line.VALUE).expectAny(Proof.LIKELY);
      // A log has no line for a value that the game writes directly.
      if (server.stream.shows(Capability.BASE_VALUES)
          && step.stream().shows(Capability.BASE_VALUES)) {
        books.names.attributes.expectOnServer(value.attribute());
      }
    }
  }

  private void enterEffect(Step step, Fact.EffectApplied applied, Books books) {
    boolean received = applied.origin() == Origin.REPLICATED;
    books.of(Line.APPLICATION).saw(step.time());
    if (applied.hasHandle()) {
      books.of(Line.ADDITION).saw(step.time());
    }
    KeyLedger key = step.key();
    boolean echoesKey = received && key != null && key.serverVerdict() != null;
    books.names.effects.add(applied.effect(), echoesKey);
    books.names.addCuesOf(applied);
    if (applied.hasUnnamedCues()) {
      expectPredictedCues(step.stream(), applied.effect());
    }
    if (applied.origin() == Origin.PREDICTED && step.onClient()) {
      books.predictedEffects.add(applied.effect());
      Eldest.trim(books.predictedEffects, MAX_EFFECTS);
      books.of(Line.PREDICTION).saw(step.time());
      if (!applied.cues().isEmpty() && !applied.inhibited()) {
        books.of(Line.CUE_PLAY).expectAny(Proof.CERTAIN);
      }
      if (applied.mods() != null && !applied.mods().isEmpty()) {
        books.of(Line.VALUE).expectAny(Proof.LIKELY);
      }
    }
    Books server = echoesKey ? watchingServer(step) : null;
    if (key != null && server != null) {
      server.of(Line.APPLICATION).missed(key.openedAt(), step.time(), Proof.CERTAIN);
      books.names.effects.expectOnServer(applied.effect());
      if (server.stream.fromLog() && server.stream.shows(Capability.EFFECT_KEYS)) {
        // Of the lines that a lasting effect prints, only its addition has the key.
        server.of(Line.ADDITION).expectAny(Proof.CERTAIN);
      }
    }
  }

  /**
   * A client plays the cues of an effect that it predicts. An editor's log does not say who did.
   */
  private void expectPredictedCues(StreamState server, String effect) {
    for (StreamState client : match.clients()) {
      Books books = booksOf(client);
      if (books.predictedEffects.contains(effect) && !client.sharesLogWith(server)) {
        books.of(Line.CUE_PLAY).expectAny(Proof.CERTAIN);
      }
    }
  }

  private void enterRemoval(Step step, Books books) {
    books.of(Line.REMOVAL).saw(step.time());
    ActiveEffect effect = step.effect();
    if (effect == null) {
      books.of(Line.APPLICATION).expectAny(Proof.LIKELY);
      if (step.onClient() && books.newestKey > 0) {
        books.of(Line.PREDICTION).expectAny(Proof.LIKELY);
      }
    } else if (effect.isPredicted()) {
      books.of(Line.ROLLBACK).saw(step.time());
    } else if (effect.fact().origin() == Origin.REPLICATED) {
      Books server = watchingServer(step);
      if (server != null) {
        server.of(Line.REMOVAL).expectAny(Proof.LIKELY);
      }
    }
  }

  /** The server's books, if its stream covers the time in which it sent what a client receives. */
  private @Nullable Books watchingServer(Step receipt) {
    StreamState server = match.server();
    double sent = receipt.stream().clock().unsettledSince(receipt.time());
    return server != null && receipt.onClient() && server.wasWatching(sent, receipt.time())
        ? booksOf(server)
        : null;
  }
}
