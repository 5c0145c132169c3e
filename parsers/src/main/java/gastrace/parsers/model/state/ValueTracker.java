package gastrace.parsers.model.state;

import gastrace.parsers.aggregator.ActorState;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamFilter;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Tolerance;
import org.jspecify.annotations.Nullable;

/** Gives each captured value to its attribute's history, and compares those that a client holds. */
final class ValueTracker {
  final Match match;
  final Outlet<ValueMismatch> mismatches;
  final Outlet<UncheckedWrite> uncheckedWrites;
  final Tolerance tolerance;
  private final Attachment<ClientValue> clientValues = new Attachment<>();
  private final Attachment<ServerValue> serverValues = new Attachment<>();

  /** The actors on which a client has predicted or written a value. */
  final Attachment<Boolean> touched = new Attachment<>();

  ValueTracker(Model model) {
    match = model.match();
    tolerance = model.tolerance();
    mismatches = model.outlet(ValueMismatch.ALL);
    uncheckedWrites = model.outlet(UncheckedWrite.ALL);
    match.on(Fact.Attribute.class, StreamFilter.ALL.showing(Capability.BASE_VALUES), this::onValue);
    match.on(
        Fact.EffectApplied.class,
        StreamFilter.CLIENTS.showing(Capability.BASE_VALUES),
        this::onEffect);
  }

  private void onValue(Step step, Fact.Attribute value) {
    if (step.onClient()) {
      clientValue(step, step.attribute()).onValue(step, value);
      return;
    }
    ServerValue server = serverValues.get(step.attribute());
    if (server == null) {
      server = new ServerValue(this, step);
      serverValues.set(step.attribute(), server);
    }
    server.onValue(step, value);
  }

  private void onEffect(Step step, Fact.EffectApplied applied) {
    if (applied.origin() == Origin.PREDICTED && applied.mods() != null) {
      for (Modifier mod : applied.mods()) {
        AttributeState state = step.actor().attribute(mod.attribute());
        if (state != null) {
          clientValue(step, state).onPrediction(step);
        }
      }
    }
  }

  private ClientValue clientValue(Step step, AttributeState state) {
    ClientValue client = clientValues.get(state);
    if (client == null) {
      client = new ClientValue(this, step, state);
      clientValues.set(state, client);
    }
    return client;
  }

  /** Null also where the client only watches the actor, as most do. */
  @Nullable ClientValue onClient(StreamState client, ValueHistory server) {
    ActorState actor = client.world().actor(server.actor.id());
    return actor != null && (client.owns(actor) || touched.get(actor) != null)
        ? clientValues.get(actor.attribute(server.state.name()))
        : null;
  }

  @Nullable ServerValue onServer(ValueHistory client) {
    StreamState server = match.server();
    return server == null ? null : serverValues.get(client.counterpartIn(server));
  }
}
