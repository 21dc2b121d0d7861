from django.db import models


def choices(*names):
    return [(name, name) for name in names]


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self):
        return self.name


class Tag(Named):
    pass


class Customer(Named):
    email = models.EmailField()
    country = models.CharField(max_length=20, choices=choices("France", "Japan", "Kenya", "Norway"))
    newsletter = models.BooleanField(default=False)


class Product(Named):
    category = models.CharField(max_length=20, choices=choices("Boats", "Clothing", "Paddles", "Safety"))
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.PositiveIntegerField(default=0)
    listed = models.BooleanField(default=True)
    tags = models.ManyToManyField(Tag, blank=True)


class Order(models.Model):
    number = models.CharField(max_length=10, unique=True)
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
    status = models.CharField(max_length=10, choices=choices("New", "Packed", "Shipped"), default="New")
    due = models.DateField()

    class Meta:
        ordering = ["number"]

    def __str__(self):
        return self.number


class Line(models.Model):
    order = models.ForeignKey(Order, on_delete=models.CASCADE, related_name="lines")
    product = models.ForeignKey(Product, on_delete=models.PROTECT)
    quantity = models.PositiveIntegerField()

    def __str__(self):
        return str(self.product)
