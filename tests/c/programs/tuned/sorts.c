/* Quicksort, Shell's sort, insertion and binary search on arrays of int. */
#define COUNT 200

volatile unsigned seed[1] = {0x0BAD};

static int numbers[COUNT];
static unsigned state;

static void fill(int *a, int n) {
    int i;
    for (i = 0; i < n; i++) {
        state ^= state << 7;
        state ^= state >> 9;
        state ^= state << 8;
        a[i] = (int)(state & 0x7FF) - 1000;
    }
}

static void swap(int *a, int *b) {
    int t = *a;
    *a = *b;
    *b = t;
}

static void quicksort(int *a, int low, int high) {
    int pivot = a[(low + high) / 2], i = low, j = high;
    while (i <= j) {
        while (a[i] < pivot)
            i++;
        while (a[j] > pivot)
            j--;
        if (i <= j)
            swap(&a[i++], &a[j--]);
    }
    if (low < j)
        quicksort(a, low, j);
    if (i < high)
        quicksort(a, i, high);
}

static void insert_by_gap(int *a, int n, int gap) {
    int i, j;
    for (i = gap; i < n; i++) {
        int value = a[i];
        for (j = i; j >= gap && a[j - gap] > value; j -= gap)
            a[j] = a[j - gap];
        a[j] = value;
    }
}

static void shell_sort(int *a, int n) {
    int gap;
    for (gap = 40; gap > 0; gap /= 3)
        insert_by_gap(a, n, gap);
}

static int search(const int *a, int n, int key) {
    int low = 0, high = n - 1;
    while (low <= high) {
        int middle = (low + high) / 2;
        if (a[middle] == key)
            return middle;
        if (a[middle] < key)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return -1;
}

static unsigned digest(unsigned sum, int n) {
    int i;
    for (i = 0; i < n; i++)
        sum = (sum << 1 | sum >> 15) + numbers[i];
    return sum;
}

int main(void) {
    unsigned sum;
    int key;
    state = seed[0];
    fill(numbers, COUNT);
    quicksort(numbers, 0, COUNT - 1);
    sum = digest(0, COUNT);
    for (key = -300; key < 300; key += 7)
        sum += search(numbers, COUNT, key);
    fill(numbers, 150);
    shell_sort(numbers, 150);
    sum = digest(sum, 150);
    fill(numbers, 50);
    insert_by_gap(numbers, 50, 1);
    sum = digest(sum, 50);
    return sum != 0xE33E;
}
