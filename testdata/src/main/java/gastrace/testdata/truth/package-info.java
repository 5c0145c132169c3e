/** Decides from the model's own state which symptoms really occurred. */
@NullMarked
package gastrace.testdata.truth;

import org.jspecify.annotations.NullMarked;
