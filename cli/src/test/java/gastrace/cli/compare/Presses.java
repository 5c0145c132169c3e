package gastrace.cli.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A pair of captures in which one client activates an ability every three seconds. */
final class Presses {
  private final StringBuilder client = header("client");
  private final StringBuilder server = header("server");
  private double trip = 0.1;
  private double now = 1;
  private int key;

  private static StringBuilder header(String side) {
    return new StringBuilder(
        """
        {'ev':'header','format':'gastrace','version':1,'stream':'%s','side':'%<s','engine':'5.5.4',\
        'records':['keys','effects','attributes','cues','tags']}
        {'t':0,'frame':0,'ev':'actor','actor':'net:1','name':'Hero','owner':'client','mode':'mixed'}
        """
            .formatted(side));
  }

  Presses trip(double seconds) {
    trip = seconds;
    return this;
  }

  Presses healthy(String ability, int times) {
    return press(ability, times, "accepted", false);
  }

  /** The server sends the cue without the key, so the client plays it twice. */
  Presses faulty(String ability, int times) {
    return press(ability, times, "accepted", true);
  }

  Presses rejected(String ability, int times) {
    return press(ability, times, "rejected", false);
  }

  private Presses press(String name, int times, String verdict, boolean losesKey) {
    for (int i = 0; i < times; i++, now += 3) {
      String keyed = "'key':" + ++key;
      String ability = "'ability':'" + name + "'," + keyed;
      String cue = "'cue':'GameplayCue.Hit','event':'Executed'";
      String effect = "'effect':'GE_Hit','policy':'instant','cues':['GameplayCue.Hit'],";
      String owned = ",'client':'client'";
      double arrival = now + trip / 2;
      double answer = now + trip;
      add(client, now, "key.opened", keyed);
      add(client, now, "key.sent", keyed + ",'rpc':'ServerTryActivateAbility'");
      add(client, now, "ability.activated", ability);
      add(client, now, "effect.applied", effect + keyed + ",'origin':'predicted','handle':" + key);
      add(client, now, "cue.played", cue);
      add(server, arrival, "ability." + verdict, ability + owned);
      add(client, answer, "ability." + verdict, ability);
      if (verdict.equals("accepted")) {
        String sent = losesKey ? "'key':0" : keyed + owned;
        add(server, arrival, "ability.activated", ability + owned);
        add(server, arrival, "key.acked", keyed + owned);
        add(server, arrival, "effect.applied", effect + sent + ",'origin':'authority'");
        add(server, arrival, "cue.sent", cue + "," + sent);
        add(server, arrival + 0.5, "ability.ended", ability + owned);
      }
      add(client, answer, verdict.equals("accepted") ? "key.caught_up" : "key.rejected", keyed);
      add(client, answer, "effect.removed", "'handle':" + key);
      if (losesKey) {
        add(client, answer, "cue.played", cue);
      }
      add(client, now + 0.5, "ability.ended", ability);
    }
    return this;
  }

  private static void add(StringBuilder stream, double time, String event, String fields) {
    stream.append(
        String.format(
            Locale.ROOT,
            "{'t':%.4f,'frame':%d,'ev':'%s','actor':'net:1',%s}\n",
            time,
            Math.round(time * 60),
            event,
            fields));
  }

  Path write(Path folder) throws IOException {
    Files.createDirectories(folder);
    String end = "{'t':" + (now + 9) + ",'frame':" + Math.round((now + 9) * 60) + ",'ev':'end'}\n";
    Files.writeString(folder.resolve("client.jsonl"), (client + end).replace('\'', '"'));
    Files.writeString(folder.resolve("server.jsonl"), (server + end).replace('\'', '"'));
    return folder;
  }

  /** The server changes an attribute under no key, once for each press so far. */
  Presses ammo(int value) {
    for (int i = 0; i < key; i++, now += 3) {
      add(server, now, "attribute", "'attribute':'Ammo','base':" + value + ",'current':" + value);
    }
    return this;
  }
}
