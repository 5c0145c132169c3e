/** What to simulate, and what an analyzer should find in the result. */
@NullMarked
package gastrace.testdata.scenario;

import org.jspecify.annotations.NullMarked;
