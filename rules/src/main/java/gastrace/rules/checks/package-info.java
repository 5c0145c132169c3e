/** One public class for each rule, and the detectors that they are made of. */
@NullMarked
package gastrace.rules.checks;

import org.jspecify.annotations.NullMarked;
