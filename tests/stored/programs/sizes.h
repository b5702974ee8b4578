#define ROWS 23
#define COLUMNS 23
