/** The simulator's entry points. It shares no code with the analyzer, which it exists to test. */
@NullMarked
package gastrace.testdata;

import org.jspecify.annotations.NullMarked;
