package gastrace.rules.engine;

/** A rule of the catalog, as opposed to a project's own. */
public abstract class BuiltInRule implements Rule {
  private final RuleInfo info;
  private final String headline;

  /** The headline has a {@code %s} for the subject. */
  protected BuiltInRule(RuleInfo info, String headline) {
    this.info = info;
    this.headline = headline;
  }

  @Override
  public final RuleInfo info() {
    return info;
  }

  /** A sentence that is true of every occurrence on a subject, whatever its cause. */
  public final String headline(String subject) {
    return headline.replace("%s", subject);
  }

  /** Whether it is a rejection that lag alone can cause. Reports gather those in one table. */
  public boolean isRoutine(String cause) {
    return false;
  }
}
