/** Times whole runs of the launcher against peers, on generated traces. */
@NullMarked
package gastrace.testdata.benchmark;

import org.jspecify.annotations.NullMarked;
