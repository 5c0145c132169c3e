package gastrace.parsers.unreal;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Mention;
import java.util.List;

/** Tells the names and numbers in a warning from its fixed words. */
final class WarningText {
  private static final int MAX_SHAPE = 160;
  private static final int MAX_NAMES = 8;
  private static final String DEFAULT_OBJECT = "Default__";

  private WarningText() {}

  /** The animation editor plays notifies on an actor that has no ability system. */
  static boolean isAboutPreview(String text) {
    return text.contains("AnimationEditorPreviewActor");
  }

  /** What the repeats of a warning share: its text with {@code *} for each name and number. */
  static String shape(String text) {
    StringBuilder shape = new StringBuilder();
    for (int at = 0, end; at < text.length() && shape.length() < MAX_SHAPE; at = end) {
      end = partEnd(text, at);
      String part = text.substring(at, end);
      shape.append(isQuotation(part) || isValue(part) ? "*" : part);
    }
    return shape.toString();
  }

  /** Adds the words of free text that look like an asset or a tag. */
  static void findNames(String text, List<Mention> found) {
    for (int at = 0, end; at < text.length(); at = end) {
      end = Math.max(at + 1, wordEnd(text, at));
      String word = text.substring(at, end);
      if (isName(word)) {
        add(Mention.Kind.ASSET, AssetNames.normalise(word), found);
      }
    }
  }

  /** Adds what a hole of a known wording names. */
  static void addNames(Hole hole, String spelled, List<Mention> found) {
    switch (hole) {
      case ABILITY -> add(Mention.Kind.ABILITY, abilityClass(spelled), found);
      case EFFECT -> add(Mention.Kind.EFFECT, AssetNames.normalise(spelled), found);
      case ATTRIBUTE -> add(Mention.Kind.ATTRIBUTE, spelled, found);
      case TAG -> add(Mention.Kind.TAG, spelled, found);
      case ASSET -> add(Mention.Kind.ASSET, AssetNames.normalise(spelled), found);
      case CUE -> {
        if (namesEffectForCues(spelled)) {
          addNames(Hole.EFFECT, spelled, found);
        } else {
          for (String cue : spelled.split(",", -1)) {
            add(Mention.Kind.CUE, cue.strip(), found);
          }
        }
      }
      case TEXT -> findNames(spelled, found);
      default -> {}
    }
  }

  /** For an effect's cues the engine names the effect. */
  static boolean namesEffectForCues(String spelled) {
    return spelled.startsWith(DEFAULT_OBJECT) || spelled.indexOf('.') < 0;
  }

  /** The engine names an ability by its default object, or by an instance, which is numbered. */
  private static String abilityClass(String spelled) {
    return AssetNames.normalise(
        spelled.contains(DEFAULT_OBJECT) ? spelled : AssetNames.withoutInstanceNumber(spelled));
  }

  private static void add(Mention.Kind kind, String name, List<Mention> found) {
    Mention mention = new Mention(kind, name);
    if (!name.isEmpty() && !isNull(name) && found.size() < MAX_NAMES && !found.contains(mention)) {
      found.add(mention);
    }
  }

  /** The end of the quotation, word or single other character that starts here. */
  private static int partEnd(String text, int at) {
    char first = text.charAt(at);
    boolean opens = isQuote(first) && (at == 0 || !Character.isLetter(text.charAt(at - 1)));
    int close = opens ? text.indexOf(first, at + 1) : -1;
    return close >= 0 ? close + 1 : Math.max(at + 1, wordEnd(text, at));
  }

  /** Dots, colons and hyphens count inside a word only, as in a tag, a path or a function. */
  private static int wordEnd(String text, int start) {
    int end = start;
    for (int at = start; at < text.length(); at++) {
      char c = text.charAt(at);
      if (Character.isLetterOrDigit(c) || c == '_' || c == '/') {
        end = at + 1;
      } else if (c != '-' && (at == start || (c != '.' && c != ':'))) {
        break;
      }
    }
    return end;
  }

  private static boolean isQuote(char c) {
    return c == '\'' || c == '"';
  }

  private static boolean isQuotation(String part) {
    return part.length() > 1 && isQuote(part.charAt(0));
  }

  private static boolean isValue(String word) {
    if (isFunction(word)) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if (Character.isDigit(word.charAt(i))) {
        return true;
      }
    }
    return isName(word) || isNull(word);
  }

  private static boolean isName(String word) {
    char first = word.charAt(0);
    if (first == '/') {
      return word.length() > 1;
    }
    int dot = word.indexOf('.');
    boolean tag = dot > 1 && word.charAt(dot + 1) != '.' && !Character.isLowerCase(first);
    return Character.isLetter(first) && !isFunction(word) && (tag || word.indexOf('_') > 0);
  }

  private static boolean isFunction(String word) {
    return word.contains("::")
        || word.startsWith("OnRep_")
        || word.startsWith("K2_")
        || word.endsWith("_Implementation")
        || word.endsWith("_Internal");
  }

  private static boolean isNull(String word) {
    return word.equals("None") || word.equals("NONE") || word.equals("NULL");
  }
}
