package gastrace.cli.history;

import gastrace.parsers.model.effect.EffectLifetime;
import java.util.List;

/** The events that applied one lasting effect under a key, on either side, in match order. */
public record LifetimeRow(Key key, String effect, List<Integer> applications, boolean isCooldown) {
  public static final Kept<LifetimeRow> KEPT =
      Kept.from(
          EffectLifetime.ALL,
          (lifetime, match) ->
              new LifetimeRow(
                  match.key(lifetime.key()),
                  lifetime.effect(),
                  lifetime.applications().stream().map(match::event).toList(),
                  lifetime.isCooldown()));
}
