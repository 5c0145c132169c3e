/** Says what changed between two builds, beyond what chance explains. */
@NullMarked
package gastrace.cli.compare;

import org.jspecify.annotations.NullMarked;
