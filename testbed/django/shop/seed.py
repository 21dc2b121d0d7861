"""Makes the database and fills it. Takes the name and the password of its administrator."""

import sys
from datetime import date, timedelta

import django
from django.core.management import call_command
from django.db import transaction

django.setup()

from django.contrib.auth.models import User

from .models import Customer, Line, Order, Product, Tag

FIRST_NAMES = "Ada Bruno Chloe Dev Elena Farid Greta Hugo Iris Jonas Keiko".split()
LAST_NAMES = "Moreau Okafor Lindqvist Tanaka Silva Novak Haddad".split()
PRODUCTS = {
    "Boats": ["Sea kayak", "River kayak", "Canoe", "Dinghy"],
    "Clothing": ["Dry suit", "Spray deck", "Sun hat", "Neoprene boots"],
    "Paddles": ["Carbon paddle", "Wooden paddle", "Spare blade"],
    "Safety": ["Life jacket", "Throw line", "Bilge pump", "Whistle"],
}

call_command("migrate", run_syncdb=True, verbosity=0)

with transaction.atomic():
    User.objects.create_superuser(sys.argv[1], password=sys.argv[2])
    tags = [Tag.objects.create(name=name) for name in ["Bestseller", "Clearance", "Handmade", "Imported", "Rental"]]

    customers = []
    for index in range(60):
        first, last = FIRST_NAMES[index % 11], LAST_NAMES[index % 7]
        country = ["France", "Japan", "Kenya", "Norway"][index % 4]
        email = f"{first[0]}{last}{index}@mail.example".lower()
        customers.append(Customer.objects.create(name=f"{first} {last}", email=email, country=country))

    products = []
    for category, names in PRODUCTS.items():
        for name in names:
            index = len(products)
            product = Product.objects.create(
                name=name, category=category, price=20 + index * 137 % 400, stock=3 + index * 7 % 30
            )
            product.tags.add(tags[3])
            products.append(product)

    for index in range(30):
        order = Order.objects.create(
            number=f"A-{101 + index}",
            customer=customers[index * 7 % 45],
            status="Packed" if index % 6 == 2 else ["New", "Shipped"][index % 2],
            due=date(2031, 3, 1) + timedelta(days=index),
        )
        for line in range(3):
            Line.objects.create(order=order, product=products[(index + line * 4) % 15], quantity=1 + line)
