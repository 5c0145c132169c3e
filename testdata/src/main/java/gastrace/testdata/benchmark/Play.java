package gastrace.testdata.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How badly a match goes. The simulator lets each fault wear off before it repeats, so the worst
 * cases are made by rewriting its files.
 */
enum Play {
  /** Each client meets a core bug once a minute. */
  ORDINARY,
  /** No verdict or ack reaches a client, so no predicted effect is ever removed. */
  UNRESOLVED,
  /** Every activation is rejected, and so is a finding. */
  REJECTED;

  private static final Pattern ANSWER =
      Pattern.compile(
          "\"(ability\\.(accepted|rejected)|key\\.caught_up)\"|Server Confirmed|ClientActivateAbilityFailed|PredictionKeyItem::OnRep");
  private static final Pattern ACTIVATED =
      Pattern.compile(": Activated \\[|\"ability\\.activated\"");
  private static final Pattern HANDLE = Pattern.compile("(?:\"handle\":|Handle: )(\\d+)");
  private static final Pattern CONFIRMED =
      Pattern.compile("Verbose: \\S+ Server Confirmed \\S+ (\\S+)\\. PredictionKey: \\[(\\d+).*");
  private static final Pattern ACCEPTED =
      Pattern.compile(
          "Verbose: (InternalServerTryActivateAbility:) Accepted (ClientActivation .*)");

  void rewrite(Path file) throws IOException {
    boolean server = file.getFileName().toString().startsWith("server");
    if (this == ORDINARY || (this == UNRESOLVED && server)) {
      return;
    }
    Path rewritten = file.resolveSibling("rewritten");
    Set<String> predicted = new HashSet<>();
    try (BufferedReader in = Files.newBufferedReader(file);
        Writer out = Files.newBufferedWriter(rewritten)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (this == REJECTED) {
          if (!(server && ACTIVATED.matcher(line).find())) {
            out.write(rejected(line) + "\n");
          }
        } else if (!resolves(line, predicted)) {
          out.write(line + "\n");
        }
      }
    }
    Files.move(rewritten, file, StandardCopyOption.REPLACE_EXISTING);
  }

  /** Also notes the handles of predicted effects, of which any later line is about the removal. */
  private static boolean resolves(String line, Set<String> predicted) {
    Matcher handle = HANDLE.matcher(line);
    if (!handle.find()) {
      return ANSWER.matcher(line).find();
    }
    if (line.contains("\"origin\":\"predicted\"") || line.contains("ReplicationID: -1")) {
      predicted.add(handle.group(1));
      return false;
    }
    return predicted.contains(handle.group(1));
  }

  private static String rejected(String line) {
    String heard =
        CONFIRMED
            .matcher(line)
            .replaceFirst(
                "Display: ClientActivateAbilityFailed_Implementation. PredictionKey :$2 Ability: $1");
    return ACCEPTED
        .matcher(heard)
        .replaceFirst("Display: $1 Rejecting $2 InternalTryActivateAbility failed: Status.Stunned")
        .replace("\"ability.accepted\"", "\"ability.rejected\"");
  }
}
