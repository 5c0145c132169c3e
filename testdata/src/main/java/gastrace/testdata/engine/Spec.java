package gastrace.testdata.engine;

/**
 * An ability granted to a component. The handle is the same on both sides; the instance is not.
 *
 * @param name the class without a Blueprint's {@code _C}
 */
public record Spec(
    Ability ability, int handle, String name, String defaultObject, String instance) {}
