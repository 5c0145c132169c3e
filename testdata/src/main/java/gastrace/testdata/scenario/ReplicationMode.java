package gastrace.testdata.scenario;

/** Who receives a component's active effects: everyone, its owner, or nobody. */
public enum ReplicationMode {
  FULL,
  MIXED,
  MINIMAL
}
