package gastrace.parsers.redact;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.BlockReason;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Gives each name a numbered stand-in, such as {@code Ability3}. A stand-in is not computed from
 * its name, so a guess at the name cannot be tested against it.
 */
public final class Pseudonyms {

  /** What a name was first seen as. None of these holds a word of {@link BlockReason}. */
  public enum Kind {
    ABILITY,
    EFFECT,
    ATTRIBUTE,
    ASSET,
    ACTOR,
    PLAYER,
    CLIENT,
    SERVER,
    GAME,
    NAME,
    VALUE;

    String label() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
  }

  private static final Pattern STAND_IN =
      Pattern.compile(
          Arrays.stream(Kind.values()).map(Kind::label).collect(Collectors.joining("|", "(", ")"))
              + "(\\d{1,9})(?:_Cooldown|_CD)?(?:_Cost)?");

  private static final Pattern OBJECT =
      Pattern.compile("(?s)(Default__)?(.*?)((?:_\\d{1,10}){0,3}(?:_C)?(?:_\\d{1,10})?)");

  /** Any longer number than an instance's may be an account's. A packaged build counts down. */
  private static final Pattern ACTOR =
      Pattern.compile("(?s)(Default__)?(.*?)((?:_C)?(?:_\\d{1,4}|_2147\\d{6})?)");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_.-]+");

  /** The engine's own names, which are the same in every game. */
  private static final Set<String> ENGINE_NAMES =
      Set.of(
          "",
          "None",
          "NONE",
          "NULL",
          "GameplayCue",
          "GameplayEffect",
          "AnimMontage",
          "ServerTryActivateAbility",
          "ServerTryActivateAbilityWithEventData",
          "ServerSetReplicatedTargetData",
          "ServerSetReplicatedTargetDataCancelled",
          "ServerSetReplicatedEvent",
          "ServerSetReplicatedEventWithPayload",
          "ServerAbilityRPCBatch",
          "ServerEndAbility",
          "ServerCancelAbility");

  private final Map<String, String> standIns = new HashMap<>();
  private final Map<String, String> originals = new LinkedHashMap<>();
  private final Map<String, Integer> highest = new HashMap<>();

  /** An actor's id may also be a player's, and must read the same as either. */
  private final Map<String, String> ids = new HashMap<>();

  /** Takes an entry of an earlier table. False if it is malformed, or clashes with another. */
  public boolean adopt(String standIn, String original) {
    Matcher parts = STAND_IN.matcher(standIn);
    if (!parts.matches() || originals.containsKey(standIn) || standIns.containsKey(original)) {
      return false;
    }
    highest.merge(parts.group(1), Integer.parseInt(parts.group(2)), Math::max);
    standIns.put(original, standIn);
    originals.put(standIn, original);
    return true;
  }

  /** The original of each stand-in, oldest first. */
  public Map<String, String> table() {
    return Collections.unmodifiableMap(originals);
  }

  /** Puts the original names back into a text. */
  public String restore(String text) {
    return STAND_IN
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(originals.getOrDefault(found.group(), found.group())));
  }

  /** Replaces a text as a whole. */
  public String word(Kind kind, String original) {
    if (ENGINE_NAMES.contains(original)) {
      return original;
    }
    String standIn = standIns.get(original);
    if (standIn == null) {
      standIn = kind.label() + highest.merge(kind.label(), 1, Integer::sum) + marks(original);
      standIns.put(original, standIn);
      originals.put(standIn, original);
    }
    return standIn;
  }

  /** Only its name says that an effect or a tag is a cooldown's or a cost's. */
  private static String marks(String original) {
    String lower = original.toLowerCase(Locale.ROOT);
    String cooldown =
        lower.contains("cooldown") ? "_Cooldown" : AssetNames.isCooldown(original) ? "_CD" : "";
    return lower.contains("cost") ? cooldown + "_Cost" : cooldown;
  }

  /** A class or its instance loses its path, and keeps Default__, _C and its numbers. */
  public String object(Kind kind, String spelled) {
    return within(OBJECT, kind, AssetNames.withoutPath(spelled));
  }

  public String actor(String id) {
    return ids.computeIfAbsent(id, unused -> within(ACTOR, Kind.ACTOR, id));
  }

  /** A player, a stream or a file, which may each stand for the others. */
  public String process(Kind kind, String id) {
    return ids.computeIfAbsent(id, unused -> word(kind, id));
  }

  private String within(Pattern shape, Kind kind, String name) {
    Matcher parts = shape.matcher(name);
    if (!parts.matches() || parts.group(2).isEmpty()) {
      return word(kind, name);
    }
    return (parts.group(1) == null ? "" : "Default__")
        + word(kind, parts.group(2))
        + parts.group(3);
  }

  /** A tag or an attribute is replaced part by part, which keeps its hierarchy. */
  public String dotted(Kind kind, String name) {
    return Arrays.stream(name.split("\\.", -1))
        .map(part -> word(kind, part))
        .collect(Collectors.joining("."));
  }

  /** Any word of a failure's text may be a tag. */
  public String tags(String text) {
    return BETWEEN_WORDS
        .splitAsStream(text)
        .filter(word -> !word.isEmpty())
        .map(word -> dotted(Kind.NAME, word))
        .collect(Collectors.joining(", "));
  }

  /** As {@link #tags}, after a word for the mechanism that blocked the effect. */
  public String blockReason(String text) {
    BlockReason reason = BlockReason.of(text);
    boolean mayNameTags = reason == BlockReason.OTHER || reason == BlockReason.TAG_REQUIREMENTS;
    String said = (reason.word() + " " + (mayNameTags ? tags(text) : "")).strip();
    return said.isEmpty() ? word(Kind.NAME, text) : said;
  }
}
