/** Rows and columns: filtering, counting, sorting, and writing them out. */
@NullMarked
package gastrace.cli.query.table;

import org.jspecify.annotations.NullMarked;
