package gastrace.testdata.engine;

/** An ability granted to a component. The handle is the same on both sides; the instance is not. */
public record Spec(Ability ability, int handle, String instance) {}
