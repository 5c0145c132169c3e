/** A terse notation for hand-written traces. */
@NullMarked
package gastrace.testdata.script;

import org.jspecify.annotations.NullMarked;
